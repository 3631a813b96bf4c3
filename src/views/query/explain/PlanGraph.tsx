import '@xyflow/react/base.css';
import {
  Background,
  type Edge,
  MarkerType,
  Panel,
  ReactFlow,
  useReactFlow,
  useViewportStore,
} from '@xyflow/react';
import { Minus, Plus, Scan } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { StageGraph, StageOperator } from '../../../engine/explanations.ts';
import { IconButton } from '../../../ui/Button.tsx';
import { formatCount, formatDuration } from '../../../ui/format.ts';
import { SidePanel } from '../results/SidePanel.tsx';
import { layOut, STAGE_WIDTH } from './layout.ts';
import { PlanContext, type StageFlowNode, StageNode } from './StageNode.tsx';
import styles from './explain.module.css';

const NODE_TYPES = { stage: StageNode };
const FIT = { maxZoom: 1, padding: '10px' } as const;

/** The graph is fitted again whenever its room changes. */
function Zoom(): ReactNode {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  const room = useViewportStore(({ width, height }) => `${width} ${height}`);
  useEffect(() => void fitView(FIT), [fitView, room]);
  return (
    <Panel position="bottom-left" className={styles.zoom}>
      <IconButton size="small" icon={Plus} label="Zoom in" onPress={() => zoomIn()} />
      <IconButton size="small" icon={Minus} label="Zoom out" onPress={() => zoomOut()} />
      <IconButton size="small" icon={Scan} label="Fit the plan" onPress={() => fitView(FIT)} />
    </Panel>
  );
}

function factsOf({
  details,
  heldStage,
  partitions,
  rows,
  milliseconds,
  droppedEarly,
}: StageOperator): StageOperator['details'] {
  const facts = Object.entries({
    'input vertices': heldStage,
    partitions:
      partitions &&
      `${formatCount(partitions.read)} read, ${formatCount(partitions.total - partitions.read)} pruned`,
    'rows put out': rows === undefined ? undefined : formatCount(rows),
    'of those, dropped early, having no match in a join': droppedEarly
      ? formatCount(droppedEarly)
      : undefined,
    'time, without its inputs': milliseconds === undefined ? undefined : formatDuration(milliseconds),
  });
  return [...details, ...facts.filter((fact): fact is [string, string] => fact[1] !== undefined)];
}

function flowOf(graphs: readonly StageGraph[]): { nodes: StageFlowNode[]; edges: Edge[] } {
  const { stages, links } = layOut(graphs);
  return {
    nodes: stages.map(({ id, stage, x, y, height }) => ({
      id,
      type: 'stage',
      data: { stage },
      position: { x, y },
      width: STAGE_WIDTH,
      height,
      ariaRole: 'group',
      ariaLabel: stage.name,
    })),
    edges: links.map(({ source, target, kind, operator }) => ({
      id: source,
      source,
      target,
      targetHandle: String(operator),
      label: kind,
      className: kind === 'broadcast' ? styles.broadcast : undefined,
      markerEnd: { type: MarkerType.ArrowClosed, color: 'var(--text-muted)' },
    })),
  };
}

export function PlanGraph({ graphs }: { readonly graphs: readonly StageGraph[] }): ReactNode {
  const { nodes, edges } = useMemo(() => flowOf(graphs), [graphs]);
  const [choice, onChoose] = useState<StageOperator>();
  const operators = nodes.flatMap(({ data }) => data.stage.operators);
  const chosen = operators.find((operator) => operator === choice);
  const milliseconds = operators.reduce((sum, operator) => sum + (operator.milliseconds ?? 0), 0);
  return (
    <div className={styles.plan}>
      <PlanContext value={{ milliseconds, chosen, onChoose }}>
        <ReactFlow
          key={JSON.stringify(graphs)}
          aria-label="Plan"
          defaultNodes={nodes}
          defaultEdges={edges}
          nodeTypes={NODE_TYPES}
          minZoom={0.2}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          panOnScroll
          fitView
          fitViewOptions={FIT}
          proOptions={{ hideAttribution: true }}
        >
          <Background gap={16} color="var(--border-strong)" />
          <Zoom />
        </ReactFlow>
      </PlanContext>
      {chosen && (
        <SidePanel title={chosen.title} onClose={() => onChoose(undefined)}>
          <dl className={styles.facts}>
            {factsOf(chosen).map(([label, text]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  <code>{text}</code>
                </dd>
              </div>
            ))}
            {factsOf(chosen).length === 0 && (
              <div>
                <dt>details</dt>
                <dd>It passes its rows on as they are.</dd>
              </div>
            )}
          </dl>
        </SidePanel>
      )}
    </div>
  );
}

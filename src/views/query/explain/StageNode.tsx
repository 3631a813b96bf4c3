import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { createContext, type ReactNode, use } from 'react';
import type { Stage, StageOperator } from '../../../engine/explanations.ts';
import { countOf, formatCount, formatDuration } from '../../../ui/format.ts';
import { OPERATOR_HEIGHT, TITLE_HEIGHT } from './layout.ts';
import styles from './explain.module.css';

export type StageFlowNode = Node<{ stage: Stage }, 'stage'>;

interface Plan {
  /** The time of all operators together. */
  readonly milliseconds: number;
  readonly chosen?: StageOperator;
  readonly onChoose: (operator: StageOperator) => void;
}

export const PlanContext = createContext<Plan | undefined>(undefined);

/** The details that tell most about an operator, the best first. */
const TELLING = [
  'table',
  'predicate',
  'aggregations',
  'keys',
  'Map-reduce partition columns',
  'outputColumnNames',
];

function gistOf({ details }: StageOperator): string {
  const texts = new Map(details);
  const gist = TELLING.map((label) => texts.get(label)).find(Boolean) ?? details[0]?.[1] ?? '';
  return gist.replace(/ \(type: \w+(?:\([\d,]+\))?\)/g, '');
}

function Operator({
  operator,
  place,
}: {
  readonly operator: StageOperator;
  readonly place: number;
}): ReactNode {
  const plan = use(PlanContext)!;
  const { title, rows, milliseconds, droppedEarly } = operator;
  const passedOn = rows && droppedEarly ? `${formatCount(rows - droppedEarly)} of ` : '';
  return (
    <li style={{ height: OPERATOR_HEIGHT }}>
      <Handle id={String(place)} type="target" position={Position.Left} isConnectable={false} />
      <button type="button" aria-pressed={plan.chosen === operator} onClick={() => plan.onChoose(operator)}>
        <strong>{title}</strong> <span>{rows !== undefined && passedOn + countOf(rows, 'row')}</span>{' '}
        <code>{gistOf(operator)}</code>{' '}
        <small>{milliseconds !== undefined && formatDuration(milliseconds)}</small>
      </button>
      {milliseconds !== undefined && plan.milliseconds > 0 && (
        <span className={styles.share} style={{ width: `${(100 * milliseconds) / plan.milliseconds}%` }} />
      )}
    </li>
  );
}

export function StageNode({ data: { stage } }: NodeProps<StageFlowNode>): ReactNode {
  const partitions = stage.operators[0]?.partitions;
  return (
    <div className={styles.stage} data-kind={stage.kind}>
      <p style={{ height: TITLE_HEIGHT }}>
        <strong>{stage.name}</strong>{' '}
        {partitions && (
          <span>{`${formatCount(partitions.read)} of ${countOf(partitions.total, 'partition')} read`}</span>
        )}
      </p>
      <ol>
        {stage.operators.map((operator, place) => (
          <Operator key={place} operator={operator} place={place} />
        ))}
      </ol>
      <Handle
        type="source"
        position={Position.Right}
        isConnectable={false}
        style={{ top: `calc(100% - ${OPERATOR_HEIGHT / 2}px)` }}
      />
    </div>
  );
}

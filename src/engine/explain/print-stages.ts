import type { Stage, StageGraph, StageOperator } from './stages.ts';

const EDGE_NAMES = { shuffle: 'SIMPLE_EDGE', broadcast: 'BROADCAST_EDGE', union: 'CONTAINS' } as const;

/** As in Hive, each operator stands under the one that feeds it; a very long chain stops moving right. */
const DEEPEST_INDENT = 20;

function indented(lines: readonly string[], levels = 1): string[] {
  return lines.map((line) => '  '.repeat(levels) + line);
}

function printOperator({
  title,
  details,
  heldStage,
  partitions,
  rows,
  milliseconds,
  droppedEarly,
}: StageOperator): string[] {
  const lines = details.map(([label, text]) => `${label}: ${text}`);
  if (heldStage) lines.push(`input vertices: ${heldStage}`);
  if (partitions) lines.push(`partitions read: ${partitions.read} of ${partitions.total}`);
  if (rows !== undefined) lines.push(`Statistics: Num rows: ${rows} Time: ${milliseconds?.toFixed(1)} ms`);
  if (droppedEarly) lines.push(`dropped early, having no match in a join: ${droppedEarly}`);
  return [title, ...indented(lines)];
}

function printStage({ name, kind, operators }: Stage): string[] {
  const tree = operators.flatMap((operator, depth) =>
    indented(printOperator(operator), Math.min(depth, DEEPEST_INDENT)),
  );
  return [name, ...indented([`${kind === 'reduce' ? 'Reduce' : 'Map'} Operator Tree:`, ...indented(tree)])];
}

function printGraph({ stages }: StageGraph): string[] {
  const edges = stages
    .filter(({ inputs }) => inputs.length > 0)
    .map(
      ({ name, inputs }) =>
        `${name} <- ${inputs.map(({ stage, edge }) => `${stage} (${EDGE_NAMES[edge]})`).join(', ')}`,
    );
  return [
    ...(edges.length > 0 ? ['Edges:', ...indented(edges)] : []),
    'Vertices:',
    ...indented(stages.flatMap(printStage)),
  ];
}

/**
 * The text of EXPLAIN, laid out as Hive's is on Tez. Each graph is one of Hive's stages, and `lastStep` is Stage-0,
 * which fetches the rows or puts the files in place.
 */
export function printStages(graphs: readonly StageGraph[], lastStep: string): string[] {
  const names = graphs.map((_, i) => `Stage-${i + 1}`);
  return [
    'STAGE DEPENDENCIES:',
    ...indented([
      ...names.map((name) => `${name} is a root stage`),
      names.length > 0 ? `Stage-0 depends on stages: ${names.join(', ')}` : 'Stage-0 is a root stage',
    ]),
    '',
    'STAGE PLANS:',
    ...graphs.flatMap((graph, i) => [
      ...indented([`Stage: ${names[i]}`, ...indented(printGraph(graph))]),
      '',
    ]),
    ...indented(['Stage: Stage-0', ...indented([lastStep])]),
  ];
}

import type { Stage, StageGraph } from '../../../engine/explanations.ts';

export const STAGE_WIDTH = 228;
export const TITLE_HEIGHT = 28;
export const OPERATOR_HEIGHT = 40;
const GAP = { across: 68, down: 20 };

export interface PlacedStage {
  /** Unique among several graphs, whose stages have the same names. */
  readonly id: string;
  readonly stage: Stage;
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

export interface Link {
  readonly source: string;
  readonly target: string;
  readonly kind: Stage['inputs'][number]['edge'];
  /** The place in the target of the operator that takes the rows. */
  readonly operator: number;
}

/** Each graph is a tree whose rows flow to the right. The inputs of a stage stand one above another, to its left. */
export function layOut(graphs: readonly StageGraph[]): { stages: PlacedStage[]; links: Link[] } {
  const stages: PlacedStage[] = [];
  const links: Link[] = [];
  /** For each column, from the right, where its next stage may start. */
  let floors: number[] = [];
  for (const [number, graph] of graphs.entries()) {
    const byName = new Map(graph.stages.map((stage) => [stage.name, stage]));
    const idOf = (name: string): string => `${number} ${name}`;
    const place = (stage: Stage, column: number, top: number): void => {
      const y = Math.max(top, floors[column] ?? 0);
      const height = TITLE_HEIGHT + stage.operators.length * OPERATOR_HEIGHT + 2;
      floors[column] = y + height + GAP.down;
      stages.push({ id: idOf(stage.name), stage, x: -column * (STAGE_WIDTH + GAP.across), y, height });
      for (const { stage: name, edge } of stage.inputs) {
        const operator = Math.max(
          0,
          stage.operators.findIndex(({ heldStage }) => heldStage === name),
        );
        links.push({ source: idOf(name), target: idOf(stage.name), kind: edge, operator });
        place(byName.get(name)!, column + 1, y);
      }
    };
    const top = Math.max(0, ...floors);
    floors = [];
    place(graph.stages.at(-1)!, 0, top);
  }
  return { stages: stages.reverse(), links };
}

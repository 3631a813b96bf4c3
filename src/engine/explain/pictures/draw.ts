import { isVolatile } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { childrenOf, expressionsOf } from '../../plan/traverse.ts';
import type { Side } from '../broadcast.ts';
import { drawGroups } from './groups.ts';
import { drawJoin } from './join.ts';
import type { Drawing, ShufflePicture } from './picture.ts';
import { rowsMadeBy, type Run } from './sample.ts';
import { drawSort } from './sort.ts';

const MAX_PICTURES = 6;

/** An operator as the stage graph has it. The pictures are drawn from these, so the two cannot disagree. */
export interface PlacedOperator {
  readonly plan: Plan;
  readonly stage: string;
  readonly broadcast?: Side;
}

function draw({ plan, broadcast }: PlacedOperator, run: Run): Drawing | undefined {
  // Computed again, a random key would not be the one that the run had.
  if (expressionsOf(plan).some(isVolatile)) return undefined;
  if (plan.kind === 'shuffle' && !plan.implied) return drawSort(plan, run);
  if (plan.kind === 'aggregate' && plan.keys.length > 0) return drawGroups(plan, run);
  if (plan.kind === 'join' && plan.keys.length > 0) return drawJoin(plan, run, broadcast);
  return undefined;
}

/** How many rows key filters dropped before they reached an operator, looking through filters and projections. */
function droppedBelow(plan: Plan, run: Run): number {
  return childrenOf(plan).reduce((sum, input) => {
    const isPassedOn = input.kind === 'filter' || input.kind === 'project';
    return sum + (run.profile.get(input)?.droppedEarly ?? 0) + (isPassedOn ? droppedBelow(input, run) : 0);
  }, 0);
}

/** Pictures of the last few joins, groupings and SORT BYs. Each operator comes after those that feed it. */
export function drawPictures(operators: readonly PlacedOperator[], run: Run): ShufflePicture[] {
  const pictures: ShufflePicture[] = [];
  for (const operator of operators.toReversed()) {
    if (pictures.length === MAX_PICTURES) break;
    const drawing = draw(operator, run);
    if (!drawing?.calls.length) continue;
    const { plan, stage } = operator;
    pictures.unshift({
      ...drawing,
      stage,
      outputRows: rowsMadeBy(plan, run),
      droppedEarly: droppedBelow(plan, run),
      isCutShort: !run.profile.get(plan)!.isFinished,
    });
  }
  return pictures;
}

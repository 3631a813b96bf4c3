import type { Aggregate, Join, Plan, Scan } from '../../plan/plan.ts';
import { isMergeable, isOrderSensitive } from '../aggregate/partial.ts';
import { holdsLeft } from '../join/matcher.ts';
import { hasPortableCode } from './portable-plan.ts';

/** A scan, and the operators above it that put out all that comes of a batch before they read the next. */
export interface PipelineShape {
  /** From the top down. The last is the scan. */
  readonly stages: readonly Plan[];
  readonly scan: Scan;
  /** The sides that its joins hold in memory. */
  readonly held: readonly Plan[];
  /** Reads the top stage, and can merge what workers have added up. */
  readonly aggregate?: Aggregate;
}

/** A join that puts out or marks held rows at its end must see the whole stream. */
function streamedSide(join: Join): Plan | undefined {
  if (holdsLeft(join)) return join.type === 'inner' || join.type === 'right' ? join.right : undefined;
  return join.type === 'right' || join.type === 'full' ? undefined : join.left;
}

/** The input that streams through an operator; undefined if the operator ends a pipeline. */
function streamedInput(plan: Plan, mayBeShared: boolean): Plan | undefined {
  switch (plan.kind) {
    case 'project':
      return mayBeShared || plan.sharedAs === undefined ? plan.input : undefined;
    case 'filter':
    case 'generate':
      return plan.input;
    case 'join':
      return streamedSide(plan);
    default:
      return undefined;
  }
}

/** An operator, and those whose rows stream into it. */
export function streamedStages(top: Plan, mayBeShared = true): Plan[] {
  const stages: Plan[] = [];
  for (let at: Plan | undefined = top; at; at = streamedInput(at, mayBeShared && at === top)) stages.push(at);
  return stages;
}

/** The pipeline whose top, or whose aggregate, is this operator. */
export function pipelineAt(plan: Plan): PipelineShape | undefined {
  const aggregate = plan.kind === 'aggregate' ? plan : undefined;
  const stages = streamedStages(aggregate?.input ?? plan, !aggregate);
  const scan = stages.at(-1)!;
  if (scan.kind !== 'scan' || scan === plan) return undefined;
  const joins = stages.filter((stage) => stage.kind === 'join');
  // A join that spills puts out its rows in other batches, which must not change the last digits of a sum.
  if (aggregate && (!isMergeable(aggregate) || (joins.length > 0 && isOrderSensitive(aggregate))))
    return undefined;
  if (![...stages.slice(0, -1), ...(aggregate ? [aggregate] : [])].every(hasPortableCode)) return undefined;
  return { stages, scan, aggregate, held: joins.map((join) => (holdsLeft(join) ? join.left : join.right)) };
}

/** Whether the stages do more than pick columns. */
export function hasWork({ stages }: PipelineShape): boolean {
  return stages.some((stage) =>
    stage.kind === 'project'
      ? stage.assignments.some(({ expression }) => expression.kind !== 'column')
      : stage.kind !== 'scan',
  );
}

import type { Plan } from '../plan/plan.ts';

/** A column of a query's result. It is one of the plan's, by position. */
export interface Output {
  readonly name: string;
  /** The table that it was selected with, as in `t.a` or `*`. */
  readonly table?: string;
  /** The id of the input column that it repeats unchanged. */
  readonly source?: number;
}

export interface QueryPlan {
  readonly plan: Plan;
  readonly outputs: readonly Output[];
}

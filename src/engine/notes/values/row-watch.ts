import type { Batch } from '../../columns/batch.ts';
import { valueAt } from '../../columns/vector.ts';
import { compilePredicate, compileProjection } from '../../compiler/evaluate.ts';
import type { OperatorProfile } from '../../execution/context.ts';
import { idsOf, readsOnly } from '../../plan/columns.ts';
import { allOf, conjunctsOf, FALSE, not, TRUE } from '../../plan/conditions.ts';
import { argumentsOf, type Column, type Expression, isVolatile, operation } from '../../plan/expression.ts';
import { columnsOf, type Join, type Plan } from '../../plan/plan.ts';
import { childrenOf, expressionsOf } from '../../plan/traverse.ts';
import { HiveError } from '../../types/error.ts';
import { signs } from '../../types/signs.ts';
import { BOOLEAN } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { Written } from '../context.ts';
import type { Note } from '../note.ts';
import { valueChecks } from './changed-values.ts';
import type { Check } from './check.ts';
import { emptyCollectionChecks, exclusionChecks, type WhereFact } from './dropped-rows.ts';
import { comparedAsDouble, comparisonChecks } from './wide-numbers.ts';

const MOST_EXAMPLES = 12;
/** A generated query may have thousands of casts, or of conditions around one. */
const MOST_CHECKS = 200;
const MOST_GUARDS = 20;
/** An operator that gathers its input computes late, so this many rows wait for a sign. */
const ROWS_KEPT = 1 << 21;
const GATHERS_INPUT = new Set<Plan['kind']>(['join', 'sort', 'shuffle', 'window']);

/** Runs one check over the batches of an operator's input. */
class Watcher {
  readonly #check: Check;
  readonly #columns: readonly Column[];
  readonly #rowsKept: number;
  readonly #signBefore: number;
  readonly #examples: Value[][] = [];
  #waiting: Batch[] = [];
  #waitingRows = 0;
  #select?: (batch: Batch) => Int32Array;
  #count = 0;

  constructor(check: Check, columns: readonly Column[], reader: Plan) {
    this.#check = check;
    this.#columns = columns;
    this.#rowsKept = GATHERS_INPUT.has(reader.kind) ? ROWS_KEPT : 0;
    this.#signBefore = typeof check.sign === 'string' ? signs[check.sign] : 0;
  }

  /** The operator has not seen the batch yet, so what it raises shows when the next one comes. */
  add(batch: Batch): void {
    const { sign, wideSign } = this.#check;
    if (typeof sign !== 'string')
      return !sign || sign(batch, this.#columns) ? this.#examine(batch) : undefined;
    this.#catchUp();
    if (wideSign?.(batch, this.#columns)) return this.#examine(batch);
    while (this.#waitingRows > this.#rowsKept) this.#waitingRows -= this.#waiting.shift()!.length;
    this.#waiting.push(batch);
    this.#waitingRows += batch.length;
  }

  /** For a batch that the operator has seen, and that cannot be kept. */
  addSeen(batch: Batch): void {
    this.add(batch);
    this.#catchUp();
    [this.#waiting, this.#waitingRows] = [[], 0];
  }

  /** Whether `add` may examine rows now. */
  needsRows(isWide: boolean): boolean {
    const { sign, wideSign } = this.#check;
    return typeof sign !== 'string' || signs[sign] !== this.#signBefore || (isWide && wideSign !== undefined);
  }

  note(complete: boolean): Note | undefined {
    this.#catchUp();
    if (this.#examples.length === 0) return undefined;
    return this.#check.note({ count: this.#count, complete, examples: this.#examples });
  }

  /** A sign holds for all later batches, since a dictionary or a memo raises it only once for a value. */
  #catchUp(): void {
    const { sign } = this.#check;
    if (typeof sign !== 'string' || signs[sign] === this.#signBefore) return;
    for (const batch of this.#waiting) this.#examine(batch);
    [this.#waiting, this.#waitingRows] = [[], 0];
  }

  #examine(batch: Batch): void {
    const { condition, shown } = this.#check;
    try {
      const rows = (this.#select ??= compilePredicate(condition, this.#columns))(batch);
      this.#count += rows.length;
      const first = rows.slice(0, MOST_EXAMPLES - this.#examples.length);
      if (first.length === 0) return;
      const vectors = compileProjection(shown, this.#columns)(batch.take(first)).columns();
      for (const row of first.keys()) this.#examples.push(vectors.map((vector) => valueAt(vector, row)));
    } catch (error) {
      // A check may compute what the query itself skipped, and a note must not fail the query.
      if (!(error instanceof HiveError)) throw error;
    }
  }
}

function otherwise(condition: Expression, ifNull: Expression): Expression {
  return operation('coalesce', [condition, ifNull], BOOLEAN);
}

/** What must hold for an argument's value to count, as the WHEN does for its THEN. */
function guardsOf(expression: Expression, at: number): Expression[] {
  if (expression.kind !== 'operation') return [];
  const { operator, args } = expression;
  const others = (): Expression[] => args.filter((_, i) => i !== at);
  if (operator === 'and') return others().map((term) => otherwise(term, TRUE));
  if (operator === 'or') return others().map((term) => not(otherwise(term, FALSE)));
  if (operator === 'coalesce') return args.slice(0, at).map((each) => operation('isnull', [each], BOOLEAN));
  if (operator !== 'case') return [];
  return args
    .slice(0, at)
    .flatMap((when, i) => (i % 2 === 1 ? [] : i === at - 1 ? when : not(otherwise(when, FALSE))));
}

/** Whether the query tests an argument for NULL, or replaces its NULL. */
function expectsNull(expression: Expression, at: number): boolean {
  if (expression.kind !== 'operation') return false;
  const { operator, args } = expression;
  return (
    operator === 'isnull' || operator === 'isnotnull' || (operator === 'coalesce' && at < args.length - 1)
  );
}

function checksWithin(root: Expression, context: Written): Check[] {
  const found: Check[] = [];
  let tried = 0;
  const visit = (part: Expression, guards: () => Expression[], isNullExpected: boolean): void => {
    if (tried >= MOST_CHECKS) return;
    for (const [at, argument] of argumentsOf(part).entries())
      visit(argument, () => [...guards(), ...guardsOf(part, at)], isNullExpected || expectsNull(part, at));
    for (const check of [...valueChecks(part, isNullExpected, context), ...comparisonChecks(part)]) {
      tried++;
      const around = guards();
      if (around.length <= MOST_GUARDS)
        found.push({ ...check, condition: allOf([check.condition, ...around]) });
    }
  };
  visit(root, () => [], false);
  return found;
}

/** A join tests its terms one by one, so a check on one side's rows heeds only the other terms on that side. */
function joinChecks(join: Join, context: Written): Check[] {
  const terms = conjunctsOf(join.condition);
  const sides = [idsOf(join.left), idsOf(join.right)];
  const keys = join.keys.flatMap(({ left, right }) => [left, right]);
  const inTerms = terms.slice(0, MOST_CHECKS).flatMap((term) =>
    checksWithin(term, context).map((check) => {
      const side = sides.find((ids) => readsOnly(check.condition, ids));
      const guards = terms.filter((other) => other !== term && (!side || readsOnly(other, side)));
      const around = guards.slice(0, MOST_GUARDS).map((guard) => otherwise(guard, TRUE));
      return { ...check, condition: allOf([check.condition, ...around]) };
    }),
  );
  return [...keys.flatMap((key) => [...checksWithin(key, context), ...comparedAsDouble(key)]), ...inTerms];
}

/**
 * Looks at the rows of a plan as it runs, for values that change and rows that go without a word. On clean data most
 * checks cost one comparison for each batch: rows are examined only after a sign.
 */
export class RowWatch {
  /** By the operator whose output they see. */
  readonly #watchers = new Map<Plan, Watcher[]>();
  /** By the join whose pairs of rows they see. */
  readonly #pairWatchers = new Map<Plan, Watcher[]>();
  #size = 0;

  constructor(root: Plan, clauses: readonly WhereFact[], context: Written) {
    const visit = (plan: Plan): void => {
      const inputs = childrenOf(plan);
      inputs.forEach(visit);
      if (inputs.length === 0 || this.#size >= MOST_CHECKS) return;
      const checks = [
        ...(plan.kind === 'join'
          ? joinChecks(plan, context)
          : expressionsOf(plan).flatMap((expression) => checksWithin(expression, context))),
        ...(plan.kind === 'filter' ? exclusionChecks(plan, clauses, context) : []),
        ...(plan.kind === 'generate' ? emptyCollectionChecks(plan, root, context) : []),
      ];
      for (const check of checks.slice(0, MOST_CHECKS - this.#size)) {
        const input = inputs.find((each) => readsOnly(check.condition, idsOf(each)));
        if ((!input && plan.kind !== 'join') || isVolatile(check.condition)) continue;
        const watcher = new Watcher(check, (input ? [input] : inputs).flatMap(columnsOf), plan);
        const [watchers, watched] = input ? [this.#watchers, input] : [this.#pairWatchers, plan];
        watchers.set(watched, [...(watchers.get(watched) ?? []), watcher]);
        this.#size++;
      }
    };
    visit(root);
  }

  readonly watch = (plan: Plan, batch: Batch): void => {
    for (const watcher of this.#watchers.get(plan) ?? []) watcher.add(batch);
  };

  readonly watchPairs = (join: Plan, pairs: Batch): void => {
    for (const watcher of this.#pairWatchers.get(join) ?? []) watcher.addSeen(pairs);
  };

  readonly needsRows = (plan: Plan, isWide: boolean): boolean =>
    (this.#watchers.get(plan) ?? []).some((watcher) => watcher.needsRows(isWide)) ||
    // Nobody tells whether the pairs of a join are wide.
    (this.#pairWatchers.get(plan) ?? []).some((watcher) => watcher.needsRows(true));

  /** For a plan that has run. */
  notes(profile: ReadonlyMap<Plan, OperatorProfile>): (Note | undefined)[] {
    return [...this.#watchers, ...this.#pairWatchers].flatMap(([plan, watchers]) =>
      watchers.map((watcher) => watcher.note(profile.get(plan)?.isFinished ?? false)),
    );
  }
}

import type { AggregateCall } from '../../plan/plan.ts';
import { isFloating, isIntegral, isNumeric } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { anyNull, type Emitter, NEVER, type Operand, valueOrNull } from '../emit/operand.ts';
import type { Int64Totals } from '../int64-totals.ts';
import type { Template } from './template.ts';

/**
 * How an aggregate is kept. `fold` is the general way, a state object for each group. The other methods keep
 * numbers, in the group's cells. The first cell counts the group's `rows`. Then each other aggregate has a cell that counts
 * the rows it skipped, such as NULLs, and all but `count` have another for the running value.
 */
export type Method = 'rows' | 'count' | 'exact-sum' | 'floating-sum' | 'min' | 'max' | 'fold';

export function methodFor({ name, args, bound }: AggregateCall): Method {
  if (name === 'count') return args.length === 0 ? 'rows' : 'count';
  const type = args[0]?.type;
  if (!type || args.length > 1) return 'fold';
  if (name === 'sum' || name === 'avg') {
    if (isFloating(bound.returns) && (isFloating(type) || isIntegral(type))) return 'floating-sum';
    return isIntegral(type) || type.kind === 'decimal' ? 'exact-sum' : 'fold';
  }
  const isOrderedNumber = isNumeric(type) || type.kind === 'date' || type.kind === 'timestamp';
  return (name === 'min' || name === 'max') && isOrderedNumber ? name : 'fold';
}

export function cellsFor(method: Method): number {
  return method === 'fold' || method === 'rows' ? 0 : method === 'count' ? 1 : 2;
}

export interface Slot {
  readonly call: AggregateCall;
  readonly method: Method;
  /** Where its numbers start among a group's cells. */
  readonly offset: number;
  /** For each group, the state of a `fold`. */
  readonly states: unknown[];
  /** Takes what a double cannot hold exactly: a wide value, or a sum about to become one. */
  readonly overflow: (group: number, value: Value) => void;
  /** Takes the values of a 64-bit column, if the method keeps exact numbers. */
  readonly int64: Int64Totals;
}

export interface AccumulatorState {
  /** A group's numbers lie side by side, so that a row touches one cache line. */
  readonly cells: Float64Array;
  /** Each row's group; null when there is only one. */
  readonly groups: Int32Array | null;
  readonly groupCount: number;
}

type Cell = (offset: number) => string;

function updateTotal(emitter: Emitter, slot: Slot, { value, wide }: Operand, cell: Cell): string {
  const [skipped, total] = [cell(slot.offset), cell(slot.offset + 1)];
  const overflow = emitter.source.rareCallee(slot.overflow);
  if (slot.method === 'floating-sum') return `${total} += ${wide ? `Number(${value})` : value};`;
  if (slot.method === 'exact-sum') {
    return `${wide ? `if (typeof ${value} !== 'number') ${overflow}(group, ${value}); else` : ''}
      if (Math.abs(${total} + ${value}) <= ${Number.MAX_SAFE_INTEGER}) ${total} += ${value};
      else { ${overflow}(group, ${total}); ${total} = ${value}; }`;
  }
  // NaN is the greatest of all.
  const [low, high] = slot.method === 'min' ? [value, total] : [total, value];
  return `${wide ? `if (typeof ${value} !== 'number') { ${skipped}++; ${overflow}(group, ${value}); } else` : ''}
    if (${cell(0)} === ${skipped} || (!(${low} >= ${high}) && ${low} === ${low})) ${total} = ${value};`;
}

function emitInt64Update({ source }: Emitter, slot: Slot, { value, isNull }: Operand, cell: Cell): void {
  const totals = source.constant(slot.int64);
  const skip = `${cell(slot.offset)}++;`;
  const [present, extremes] = [source.freshName(), source.freshName()];
  if (slot.method !== 'floating-sum')
    source.prepare(
      `const { present: ${present}, extremes: ${extremes} } = ${totals}.open(state.groupCount);`,
    );
  // The extreme of 64-bit values is kept in `totals`, so the group's cells count the row as skipped.
  const keepIf = (relation: string): string =>
    `${skip} if (${value} ${relation} ${extremes}[group] || ${present}[group] === 0) { ${extremes}[group] = ${value}; ${present}[group] = 1; }`;
  const update = {
    'floating-sum': `${totals}.next[0] = ${value}; ${cell(slot.offset + 1)} += ${totals}.asDouble();`,
    'exact-sum': `${totals}.next[0] = ${value}; ${totals}.addTo(group);`,
    min: keepIf('<'),
    max: keepIf('>'),
  }[slot.method as Exclude<Method, 'rows' | 'count' | 'fold'>];
  source.line(`if (${isNull}) ${skip} else { ${update} }`);
}

function emitUpdate(emitter: Emitter, slot: Slot, cell: Cell): void {
  const { source } = emitter;
  const { name, args, bound } = slot.call;
  const skip = `${cell(slot.offset)}++;`;
  if (slot.method === 'rows') return;
  if (slot.method === 'count') {
    const tests = args.map((argument) => emitter.nullTest(argument));
    return source.line(`if (${[NEVER, ...tests].join(' || ')}) ${skip}`);
  }
  if (slot.method !== 'fold' && emitter.isInt64(args[0]!))
    return emitInt64Update(emitter, slot, emitter.emitInt64(args[0]!), cell);
  const operands = args.map((argument) => emitter.emit(argument));
  if (slot.method !== 'fold')
    return source.line(
      `if (${anyNull(operands)}) ${skip} else { ${updateTotal(emitter, slot, operands[0]!, cell)} }`,
    );
  const state = `${source.constant(slot.states)}[group]`;
  const values = operands.map((operand) => (bound.takesNulls ? valueOrNull(operand) : operand.value));
  const update = `${state} = ${source.callee(name, bound.fold)}.add(${[state, ...values].join(', ')});`;
  source.line(`if (!${bound.takesNulls ? NEVER : anyNull(operands)}) ${update}`);
}

/** One loop that computes the arguments of all the aggregates and adds them to their groups. */
export function accumulateTemplate(slots: readonly Slot[], stride: number, grouped: boolean): Template {
  return (emitter) => {
    const { source } = emitter;
    // A lone group's numbers stay in registers for the length of the loop.
    const locals = Array.from({ length: grouped ? 0 : stride }, (_, offset) => offset);
    source.line('const { cells, groups } = state;');
    for (const offset of locals) source.line(`let cell${offset} = cells[${offset}];`);
    source.line('for (let i = 0; i < length; i++) {');
    source.line(
      grouped ? `const group = groups[i], base = Math.imul(group, ${stride});` : 'const group = 0;',
    );
    const cell: Cell = (offset) => (grouped ? `cells[(base + ${offset}) | 0]` : `cell${offset}`);
    for (const slot of slots) emitUpdate(emitter, slot, cell);
    source.line(`${cell(0)}++; }`);
    for (const offset of locals) source.line(`cells[${offset}] = cell${offset};`);
  };
}

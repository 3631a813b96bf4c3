import type { AggregateCall } from '../../plan/plan.ts';
import { isFloating, isIntegral, isNumeric } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { anyNull, type Emitter, NEVER, type Operand, valueOrNull } from '../emit/operand.ts';
import type { Template } from '../row-loop.ts';

/**
 * How an aggregate is kept. `fold` is the general way, a state object for each group. The others are the common
 * cases, kept in numbers: a count, and for all but `count` a running value after it.
 */
export type Method = 'count' | 'exact-sum' | 'floating-sum' | 'min' | 'max' | 'fold';

export function methodFor({ name, args, bound }: AggregateCall): Method {
  if (name === 'count') return 'count';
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
  return method === 'fold' ? 0 : method === 'count' ? 1 : 2;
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
}

export interface AccumulatorState {
  /** A group's numbers lie side by side, so that a row touches one cache line. */
  readonly cells: Float64Array;
  /** Each row's group; null when there is only one. */
  readonly groups: Int32Array | null;
}

function updateNumbers(
  emitter: Emitter,
  slot: Slot,
  { value, wide }: Operand,
  count: string,
  total: string,
): string {
  const overflow = emitter.source.constant(slot.overflow);
  const unlessWide = wide ? `if (typeof ${value} !== 'number') ${overflow}(group, ${value}); else` : '';
  switch (slot.method) {
    case 'floating-sum':
      return `${count}++; ${total} += ${wide ? `Number(${value})` : value};`;
    case 'exact-sum':
      return `${count}++; ${unlessWide}
        if (Math.abs(${total} + ${value}) <= ${Number.MAX_SAFE_INTEGER}) ${total} += ${value};
        else { ${overflow}(group, ${total}); ${total} = ${value}; }`;
    default: {
      // NaN is the greatest of all.
      const [low, high] = slot.method === 'min' ? [value, total] : [total, value];
      return `${unlessWide} if (${count}++ === 0 || (!(${low} >= ${high}) && ${low} === ${low})) ${total} = ${value};`;
    }
  }
}

function emitUpdate(emitter: Emitter, slot: Slot, cell: (offset: number) => string): void {
  const { source } = emitter;
  const { name, args, bound } = slot.call;
  const operands = args.map((argument) => emitter.emit(argument));
  const takesNulls = slot.method === 'fold' && bound.takesNulls;
  source.line(`if (!${takesNulls ? NEVER : anyNull(operands)}) {`);
  if (slot.method === 'fold') {
    const state = `${source.constant(slot.states)}[group]`;
    const values = operands.map((operand) => (takesNulls ? valueOrNull(operand) : operand.value));
    source.line(`${state} = ${source.callee(name, bound.fold)}.add(${[state, ...values].join(', ')});`);
  } else if (slot.method === 'count') {
    source.line(`${cell(slot.offset)}++;`);
  } else {
    source.line(updateNumbers(emitter, slot, operands[0]!, cell(slot.offset), cell(slot.offset + 1)));
  }
  source.line('}');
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
    source.line(grouped ? `const group = groups[i], base = group * ${stride};` : 'const group = 0;');
    for (const slot of slots)
      emitUpdate(emitter, slot, (offset) => (grouped ? `cells[base + ${offset}]` : `cell${offset}`));
    source.line('}');
    for (const offset of locals) source.line(`cells[${offset}] = cell${offset};`);
  };
}

import fc from 'fast-check';
import { findFunction } from '../../functions/registry.ts';
import { newColumn } from '../../plan/columns.ts';
import { casterFor } from '../../types/cast.ts';
import { isNumeric, sameType } from '../../types/type.ts';

export const anyCall = fc.record({
  name: fc.constantFrom('count', 'sum', 'avg', 'min', 'max'),
  distinct: fc.boolean(),
});

/** An aggregate of a column, as the analyser would make it. What cannot be added up is counted. */
export function bindCall({ name: wanted, distinct }, column) {
  const name = (wanted === 'sum' || wanted === 'avg') && !isNumeric(column.type) ? 'count' : wanted;
  const bound = findFunction(name).bind([{ type: column.type }]);
  const [type] = bound.parameters;
  const argument = sameType(type, column.type) ? column : { kind: 'cast', args: [column], type };
  return {
    column: newColumn(name, bound.returns),
    name,
    args: [argument],
    distinct,
    bound,
    from: column.type,
  };
}

/** The general form of an aggregate, one value at a time. */
export function foldRows({ bound: { fold, parameters }, distinct, from }, values) {
  const present = values
    .filter((value) => value !== null)
    .map((value) => casterFor(from, parameters[0])(value));
  return fold.result(
    (distinct ? [...new Set(present)] : present).reduce(
      (state, value) => fold.add(state, value),
      fold.start(),
    ),
  );
}

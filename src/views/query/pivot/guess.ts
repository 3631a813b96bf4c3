import { canBeKey, type PivotSpec } from '../../../connection/pivot.ts';
import { columnRoles, distinctIn, mainMeasure, type Sample } from '../chart/spec.ts';

const FEW_COLUMNS = 24;

/** A first pivot of a result. It gets columns only if the first rows, being all the rows, show that they are few. */
export function guessPivot(result: Sample): PivotSpec {
  const { times, measures, labels } = columnRoles(result);
  const { columns, firstRows, rowCount } = result;
  const keys = [...labels, ...times].filter((at) => canBeKey(columns[at]!.type));
  const repeating = keys.filter((at) => distinctIn(result, at) < firstRows.length);
  const row = repeating[0] ?? keys[0];
  const across = repeating.find(
    (at) => at !== row && rowCount === firstRows.length && distinctIn(result, at) <= FEW_COLUMNS,
  );
  const main = mainMeasure(result, measures);
  return {
    rows: row === undefined ? [] : [row],
    columns: across === undefined ? [] : [across],
    measures: [main === undefined ? { kind: 'count' } : { kind: 'sum', column: main }],
    hasTotals: true,
  };
}

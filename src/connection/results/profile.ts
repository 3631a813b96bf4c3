import { comparatorFor, isNumeric, printerFor, type Value } from '../../engine/values.ts';
import type { ColumnProfile } from '../results.ts';
import { Groups, largest } from './groups.ts';
import { distributionOf, isMeasurable } from './numbers.ts';
import type { Rows } from './source.ts';
import type { StoppableTask } from './stoppable-task.ts';

const COMMONEST = 5;
const BINS = 32;

export async function profile(rows: Rows, column: number, task: StoppableTask): Promise<ColumnProfile> {
  const { type } = rows.fields[column]!;
  const [compare, print] = [comparatorFor(type), printerFor(type)];
  const groups = new Groups(type);
  const { values, counts } = groups;
  let [least, greatest]: [Value, Value] = [null, null];
  for await (const piece of task.read(rows, [column])) {
    const known = values.length;
    groups.add(piece.column(0), piece.length);
    for (const value of values.slice(known)) {
      if (value === null) continue;
      if (least === null || compare(value, least) < 0) least = value;
      if (compare(value, greatest) > 0) greatest = value;
    }
  }
  const nulls = counts[values.indexOf(null)] ?? 0;
  const commonest = largest(counts, COMMONEST + 1).filter((id) => values[id] !== null);
  const distribution = isMeasurable(type) ? await distributionOf(rows, column, BINS, task) : undefined;
  return {
    rows: rows.rowCount,
    nulls,
    distinct: values.length - Math.sign(nulls),
    least: least === null ? undefined : print(least),
    greatest: greatest === null ? undefined : print(greatest),
    mean: isNumeric(type) && distribution?.count ? distribution.mean : undefined,
    commonest: commonest.slice(0, COMMONEST).map((id) => ({ text: print(values[id]!), count: counts[id]! })),
    histogram: distribution?.bins,
  };
}

import { HiveError } from '../../engine/errors.ts';
import { parseStatement } from '../../engine/language.ts';
import { type Field, isNumeric } from '../../engine/values.ts';
import { errorOf } from '../failure.ts';
import { MAIN_SESSION, type Outcome, type Queries, type ResultHandle, type TextRow } from '../queries.ts';
import type { ClusterControl } from './cluster-connection.ts';

const MOST_ROWS = 200_000;
const ROWS_PER_FETCH = 10_000;

export interface Answer {
  readonly columns: readonly Field[];
  readonly rows: readonly TextRow[];
}

export interface Comparison {
  readonly browser: Answer;
  readonly cluster: Answer;
  /** The rows that one side has more often than the other, once for each time. */
  readonly onlyInBrowser: readonly TextRow[];
  readonly onlyOnCluster: readonly TextRow[];
  readonly isSameOrder: boolean;
}

/** Runs a query in the main session of both sides. Anything but a query is refused before either hears of it. */
export async function compareSides(
  query: string,
  sides: { readonly browser: Queries; readonly cluster: Queries; readonly control: ClusterControl },
  signal: AbortSignal,
): Promise<Comparison> {
  if (parseStatement(query.replace(/\$\{[^}]*\}/g, 'x')).kind !== 'query')
    throw new HiveError('Only a query can be run on both sides');
  // This browser goes first: if it has no such table, the cluster is spared the work.
  const browser = await answerOf('In this browser', sides.browser, query, signal, async (result) => result);
  const cluster = await answerOf('On the cluster', sides.cluster, query, signal, ({ id }) =>
    sides.control.fetchMore(id, MOST_ROWS, { signal }),
  );
  return compareAnswers(browser, cluster);
}

async function answerOf(
  side: string,
  queries: Queries,
  query: string,
  signal: AbortSignal,
  whole: (result: ResultHandle) => Promise<ResultHandle>,
): Promise<Answer> {
  const { result, failure }: Outcome = await queries.execute(MAIN_SESSION, query, { signal });
  if (!result)
    throw errorOf({ ...failure, headline: `${side}: ${failure?.headline ?? 'the query was stopped'}` });
  try {
    const { id, columns, rowCount, hasMore } = await whole(result);
    if (hasMore || rowCount > MOST_ROWS) {
      throw new HiveError(`${side} the query gives more than ${MOST_ROWS.toLocaleString('en-US')} rows`, {
        explanation: 'Compare a part of them, or their counts and sums.',
      });
    }
    const rows: TextRow[] = [];
    while (rows.length < rowCount)
      rows.push(
        ...(await queries.fetchRows(id, rows.length, Math.min(rows.length + ROWS_PER_FETCH, rowCount))),
      );
    return { columns, rows };
  } finally {
    await queries.release(result.id);
  }
}

/** Rows are matched in any order, and columns by position. */
export function compareAnswers(browser: Answer, cluster: Answer): Comparison {
  const [browserKeys, clusterKeys] = [keysOf(browser), keysOf(cluster)];
  return {
    browser,
    cluster,
    onlyInBrowser: unmatched(browser.rows, browserKeys, clusterKeys),
    onlyOnCluster: unmatched(cluster.rows, clusterKeys, browserKeys),
    isSameOrder:
      browserKeys.length === clusterKeys.length && browserKeys.every((key, row) => key === clusterKeys[row]),
  };
}

/** Zeros at the end of a fraction change no number and no time. */
function keysOf({ columns, rows }: Answer): string[] {
  const hasFraction = columns.map(({ type }) => isNumeric(type) || type.kind === 'timestamp');
  const trimmed = (cell: string): string => cell.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '');
  return rows.map((row) =>
    JSON.stringify(row.map((cell, column) => (cell !== null && hasFraction[column] ? trimmed(cell) : cell))),
  );
}

function unmatched(
  rows: readonly TextRow[],
  keys: readonly string[],
  otherKeys: readonly string[],
): TextRow[] {
  const spare = new Map<string, number>();
  for (const key of otherKeys) spare.set(key, (spare.get(key) ?? 0) + 1);
  return rows.filter((_, row) => {
    const count = spare.get(keys[row]!) ?? 0;
    spare.set(keys[row]!, count - 1);
    return count <= 0;
  });
}

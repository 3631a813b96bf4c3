import type { Query } from '../../syntax/tree/query.ts';
import type { Written } from '../context.ts';
import type { Note } from '../note.ts';

const SEVERAL_REDUCERS = 'SET mapreduce.job.reduces=3;';

/** Explains what the SORT BY or CLUSTER BY at the end of a query does with this many reducers. */
export function sortByNote(query: Query, countReducers: () => number, context: Written): Note | undefined {
  if (query.kind === 'with') return sortByNote(query.query, countReducers, context);
  const { text } = context;
  if (query.kind === 'values' || query.limit) return undefined;
  const key = query.sortBy?.[0]?.expression ?? query.clusterBy?.[0];
  if (!key) return undefined;
  const clause = query.sortBy ? 'SORT BY' : 'CLUSTER BY';
  const words = /\b(sort|cluster)\s+by(?=\s*\(?\s*$)/i.exec(text.slice(0, key.span.start));
  const span = words ? { start: words.index, end: words.index + words[0].length } : key.span;
  const reducers = countReducers();
  if (reducers === 1) {
    return {
      cause: 'sort-by-one-reducer',
      message: `${clause} sorts the rows of each reducer, not the whole result. This query had one reducer, so it looks like ORDER BY. To see the difference, run ${SEVERAL_REDUCERS} and try again.`,
      span,
      fix: { kind: 'run', label: 'Use 3 reducers', script: SEVERAL_REDUCERS },
    };
  }
  if (!query.sortBy || query.distributeBy) return undefined;
  return {
    cause: 'sort-by-is-partial',
    message: `SORT BY sorted the rows of each of the ${reducers} reducers by themselves, so the result as a whole is not in order. ORDER BY sorts all of it.`,
    span,
    fix: words ? { kind: 'edit', label: 'Use ORDER BY', span, text: 'ORDER BY' } : undefined,
  };
}

import type { Select } from '../../syntax/tree/query.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';

/** Skep keeps the order of a subquery, as Hive 1 and 2 did. A query that leans on it is told that Hive 3 does not. */
export function orderedSubqueryNote(
  { from, orderBy, groupBy, distinct }: Select,
  { setting }: Pick<NoteContext, 'setting'>,
): Note | undefined {
  if (from?.kind !== 'subquery' || from.query.kind !== 'select' || orderBy || groupBy || distinct)
    return undefined;
  const { orderBy: [key] = [], limit } = from.query;
  if (!key || limit || setting('hive.remove.orderby.in.subquery')?.toLowerCase() !== 'true') return undefined;
  return {
    cause: 'order-in-subquery',
    message:
      'Hive 3.1 skips the ORDER BY of a subquery that has no LIMIT, so there these rows could come in any order. Put ORDER BY on the outer query.',
    span: key.expression.span,
  };
}

import type { Scope } from '../../analyzer/scope.ts';
import type { JoinSource } from '../../syntax/tree/query.ts';
import type { Note } from '../note.ts';

/** Hive has no NATURAL JOIN. It reads the word as an alias, and joins every row with every other. */
export function naturalJoinNote(join: JoinSource, left: Scope, right: Scope): Note | undefined {
  if (left.tables.at(-1) !== 'natural' || join.on || join.using) return undefined;
  const shared = right.star().flatMap(({ name }) => (left.find(name).length > 0 ? [name] : []));
  return {
    cause: 'natural-join',
    message: `Hive has no NATURAL JOIN: it took "natural" for an alias, and paired every row with every row. Write JOIN ... USING (${shared.join(', ') || 'column'}).`,
    span: join.span,
  };
}

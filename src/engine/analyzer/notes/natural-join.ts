import type { JoinSource } from '../../syntax/tree/query.ts';
import type { Analysis } from '../analysis.ts';
import type { Scope } from '../scope.ts';

/** Hive has no NATURAL JOIN. It reads the word as an alias, and joins every row with every other. */
export function noteNaturalJoin(join: JoinSource, left: Scope, right: Scope, analysis: Analysis): void {
  if (left.tables.at(-1) !== 'natural' || join.on || join.using) return;
  const shared = right.star().flatMap(({ name }) => (left.find(name).length > 0 ? [name] : []));
  analysis.note({
    cause: 'natural-join',
    message: `Hive has no NATURAL JOIN: it took "natural" for an alias, and paired every row with every row. Write JOIN ... USING (${shared.join(', ') || 'column'}).`,
    span: join.span,
  });
}

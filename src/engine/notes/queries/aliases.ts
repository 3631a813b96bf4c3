// An alias needs no AS, so some slips are taken for one, and the query runs.
import type { Scope } from '../../analyzer/scope.ts';
import type { Select } from '../../syntax/tree/query.ts';
import { textAt, type Written } from '../context.ts';
import type { Note } from '../note.ts';

/** `FROM t limit10` */
function limitAsAlias({ from, items }: Select): Note | undefined {
  const last = from?.kind === 'join' ? from.right : from;
  const alias = last ? ('alias' in last ? last.alias : undefined) : items.at(-1)?.aliases[0];
  const count = alias && /^limit(\d+)$/.exec(alias.text)?.[1];
  if (!count) return undefined;
  const { span, written } = alias;
  return {
    cause: 'taken-for-alias',
    message: `Without a space, ${written} is an alias, and limits nothing. Write LIMIT ${count}.`,
    span,
    fix: { kind: 'edit', label: `Write LIMIT ${count}`, span, text: `LIMIT ${count}` },
  };
}

/** `SELECT name town FROM t`, where both are columns. */
function missingCommas({ items }: Select, scope: Scope, context: Written): Note[] {
  return items.flatMap(({ expression, aliases: [alias] }): Note | [] => {
    if (!alias || (expression.kind !== 'column' && expression.kind !== 'field')) return [];
    const { end } = expression.span;
    const isBare = textAt({ start: end, end: alias.span.start }, context).trim() === '';
    if (!isBare || alias.text === expression.name.text || scope.find(alias.text).length !== 1) return [];
    // With several tables, `m.name manager` may well take the name of another table's column.
    if (scope.tables.length > 1) return [];
    return {
      cause: 'taken-for-alias',
      message: `With no comma before it, ${alias.written} is a new name for ${textAt(expression.span, context)}, and the column ${alias.text} is not selected.`,
      span: alias.span,
      fix: { kind: 'edit', label: 'Add the comma', span: { start: end, end }, text: ',' },
    };
  });
}

export function aliasNotes(node: Select, scope: Scope, context: Written): (Note | undefined)[] {
  return [limitAsAlias(node), ...missingCommas(node, scope, context)];
}

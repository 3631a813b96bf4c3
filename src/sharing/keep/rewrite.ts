import { TIME_ZONE, type UserFunction, usageOf } from '../../engine/catalog.ts';
import { isLocal } from '../../engine/file-system.ts';
import { needsBackticks, quoteName, quoteText } from '../../engine/language.ts';
import { typeName } from '../../engine/values.ts';
import type { Share } from '../format/share.ts';
import type { Mention } from '../needs/mention.ts';
import type { ReadStatement } from '../needs/read-script.ts';
import { WAREHOUSE } from '../warehouse.ts';
import type { Mapping } from './mapping.ts';

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function applyEdits(text: string, edits: readonly Edit[]): string {
  const ordered = [...new Map(edits.map((edit) => [edit.start, edit])).values()].sort(
    (a, b) => a.start - b.start,
  );
  const pieces = ordered.map((edit, at) => text.slice(ordered[at - 1]?.end ?? 0, edit.start) + edit.text);
  return pieces.join('') + text.slice(ordered.at(-1)?.end ?? 0);
}

/** With its scheme, a path means the same after LOCAL, SOURCE and ADD FILE as anywhere else. */
function spelledAsWord(path: string): string {
  const full = isLocal(path) ? path : `hdfs://${path}`;
  return /\s/.test(full) ? `"${full}"` : full;
}

/** A statement or an expression with the names and paths that its copy has. `isSameUser` keeps relative paths. */
export function rewrite(
  text: string,
  mentions: readonly Mention[],
  mapping: Mapping,
  isSameUser = true,
): string {
  const edits = mentions.flatMap((mention): Edit[] => {
    if (mention.kind === 'database') {
      const name = mapping.database(mention.database);
      return name === mention.database
        ? []
        : [{ ...mention.span, text: needsBackticks(name) ? quoteName(name) : name }];
    }
    if (mention.kind !== 'path') return [];
    const path = mapping.path(mention.path);
    if (path === mention.path && (isSameUser || !mention.isRelative)) return [];
    if (mention.form === 'string') return [{ ...mention.span, text: quoteText(path) }];
    const isImplied = mention.span.start === mention.span.end;
    return [{ ...mention.span, text: (isImplied ? ' ' : '') + spelledAsWord(path) }];
  });
  return applyEdits(text, edits);
}

/** A statement that has to change has its variables filled in, since one of them may be the name that changes. */
export function rewriteScript(
  script: string,
  statements: readonly ReadStatement[],
  mapping: Mapping,
  isSameUser: boolean,
): string {
  const edits = statements.flatMap(({ start, end, filled, mentions }) => {
    const text = rewrite(filled, mentions, mapping, isSameUser);
    return text === filled ? [] : [{ start, end, text }];
  });
  return applyEdits(script, edits);
}

function temporaryFunction(name: string, definition: UserFunction): string {
  if (definition.language === 'hiveql')
    return `CREATE TEMPORARY MACRO ${usageOf(name, definition)} ${definition.body}`;
  const code = definition.body.includes('$$') ? quoteText(definition.body) : `$$${definition.body}$$`;
  return `CREATE TEMPORARY FUNCTION ${usageOf(name, definition)} RETURNS ${typeName(definition.returns)} LANGUAGE JAVASCRIPT AS ${code}`;
}

/** The statements that give a script the sender's session. The reader's saved settings stay as they are. */
export function sessionStatements({ settings, session }: Share, mapping: Mapping, timeZone: string): string {
  const ownOnly = ['user.name', WAREHOUSE, 'system:user.dir'];
  return [
    ...[...settings, ...session.variables]
      .filter(([key, value]) => !ownOnly.includes(key) && !(key === TIME_ZONE && value === timeZone))
      .map(([key, value]) => `SET ${key}=${value.replaceAll(';', '\\;')}`),
    ...session.resources.map(({ path }) => `ADD FILE ${spelledAsWord(mapping.path(path))}`),
    ...Array.from(
      session.functions,
      ([name, java]) => `CREATE TEMPORARY FUNCTION ${name} AS ${quoteText(java)}`,
    ),
    // A macro is listed before those that it calls, and must be made after them.
    ...Array.from(session.userFunctions, ([name, definition]) =>
      temporaryFunction(name, definition),
    ).reverse(),
  ]
    .map((statement) => `${statement};\n`)
    .join('');
}

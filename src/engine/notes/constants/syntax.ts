import type { SyntaxFact } from '../../syntax/facts.ts';
import type { Spanned } from '../../syntax/tree/name.ts';
import { type NoteMakers, textAt, type Written } from '../context.ts';
import type { Note } from '../note.ts';

function lostBackslash({ span }: Spanned, context: Written): Note | undefined {
  const written = textAt(span, context);
  // A lone `'\.'` is as likely to be a delimiter, where it does no harm.
  const isLost = (escape: string): boolean =>
    (written.length > 4 ? /[dsw.()[\]+*?]/i : /[dsw]/i).test(escape);
  const lost = written.match(/\\./gs)?.find(isLost);
  if (!lost) return undefined;
  const text = written.replace(/\\./gs, (escape) =>
    isLost(escape) || escape === '\\|' ? `\\${escape}` : escape,
  );
  return {
    cause: 'lost-backslash',
    message: `In a string, Hive reads ${lost} as a plain ${lost[1]}. To keep the backslash, as a regular expression needs, write \\${lost}.`,
    span,
    fix: { kind: 'edit', label: 'Double the backslashes', span, text },
  };
}

function reservedWord({ span }: Spanned, context: Written): Note {
  const word = textAt(span, context);
  const quoted = `\`${word}\``;
  return {
    cause: 'reserved-word',
    message: `${word.toLowerCase()} is a reserved word in Hive 3.1, which takes it as a name only in backticks: ${quoted}.`,
    span,
    fix: { kind: 'edit', label: `Write ${quoted}`, span, text: quoted },
  };
}

export const SYNTAX_NOTES: NoteMakers<Exclude<SyntaxFact, { kind: 'not-in-hive-3' }>> = {
  'string-with-escapes': lostBackslash,
  'reserved-word': reservedWord,
  'curly-quotes': ({ span }) => ({
    cause: 'curly-quotes',
    message: 'Curly quotes were read as straight ones. Hive itself refuses them.',
    span,
  }),
  'adjacent-strings': ({ span }) => ({
    cause: 'doubled-quote',
    message:
      "Two quotes in a row end one string and start another, and Hive joins the two. For a quote inside a string, write \\'.",
    span,
  }),
};

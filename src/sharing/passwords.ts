import { withoutPasswords } from '../connection/passwords.ts';
import type { Properties } from '../engine/catalog.ts';
import { COMMAND_START, splitScript, tokenize, VARIABLE } from '../engine/language.ts';

const HIDDEN = '***';

const SECRET_NAME =
  /passw(?:or)?d|passphrase|pwd|secret(?!ar)|credential|http\.header\.|(?:access|account|api|auth|bearer|delegation|session)[._-]?(?:key|token)/i;
/** `pass=40` is a mark, and `token=the` is a word to count. */
const DOUBTFUL_NAME = /(?:^|[._:-])(pass|pw|token)$/i;
const HARMLESS = /^(?:pass=[\d.]{1,4}|token=['"]?\p{L}{1,12}['"]?)$/iu;

const ADDRESS = /(?:\bjdbc:|:\/\/)[^\s'"`]*/gi;
/** A key of S3 may hold a slash. `host:80/a@b` has no login. */
const ADDRESS_LOGIN = /(:\/\/[^\s/:@;]*:)(?!\d+[/;?])[^\s;]+(?=@)/g;
/** Each value goes up to the separator of its own list. A SET writes `;` as `\;`. */
const ADDRESS_PARAMETERS = [/(;([\w.-]+)=)([^;]+?)(?=\\?;|$)/g, /([?&]([\w.-]+)=)([^&]+)/g];
/** `'key' = 'value'`, as in TBLPROPERTIES. */
const PROPERTY = /((['"])([\w.-]+)\2\s*=\s*)(?:'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)")/g;
const ASSIGNMENT = /(\bset\s+([\w.:-]+)\s*=[ \t]*)([^]*)/i;

function isSecretName(name: string, value: string): boolean {
  if (value === '' || /^(?:true|false)$/i.test(value)) return false;
  const doubtful = DOUBTFUL_NAME.exec(name)?.[1];
  return SECRET_NAME.test(name) || (doubtful !== undefined && !HARMLESS.test(`${doubtful}=${value}`));
}

/** `user:password@host` and `;password=...`, in any text. */
export function hideInAddresses(text: string): string {
  const hideParameter = (whole: string, start: string, name: string, value: string): string =>
    isSecretName(name, value) ? start + HIDDEN : whole;
  return text.replace(ADDRESS, (address) =>
    ADDRESS_PARAMETERS.reduce(
      (hidden, parameter) => hidden.replace(parameter, hideParameter),
      address.replace(ADDRESS_LOGIN, `$1${HIDDEN}`),
    ),
  );
}

/** Whether a setting, a variable or a property is, or holds, a password. */
export function isSecret(name: string, value: string): boolean {
  return isSecretName(name, value) || hideInAddresses(value) !== value;
}

export function hideInProperties(properties: Properties): Properties {
  return new Map(
    Array.from(properties, ([key, value]) => [
      key,
      isSecretName(key, value) ? HIDDEN : hideInAddresses(value),
    ]),
  );
}

/** `hivevar:x` and `hiveconf:x` as `x`. */
export const bareName = (name: string): string => name.replace(/^\w+:/, '');

export const variablesIn = (text: string): string[] =>
  Array.from(text.matchAll(VARIABLE), ([, name]) => bareName(name!));

export interface HiddenScript {
  readonly text: string;
  /** The bare names of the variables that stood where a password does. */
  readonly secretVariables: ReadonlySet<string>;
}

/**
 * A script with `***` for the passwords in its commands, comments, addresses and properties.
 * `WHERE password = 'x'` is about the script's own data, and stays.
 */
export function hidePasswords(script: string): HiddenScript {
  const text = hideAll(script, new Set());
  const count = (names: string[], name: string): number => names.filter((each) => each === name).length;
  const [before, after] = text === script ? [[], []] : [variablesIn(script), variablesIn(text)];
  const secretVariables = new Set(
    [...new Set(before)].filter((name) => count(after, name) < count(before, name)),
  );
  return { text: secretVariables.size > 0 ? hideAll(script, secretVariables) : text, secretVariables };
}

function hideAll(script: string, secretVariables: ReadonlySet<string>): string {
  /** A command or a comment, which is plain text to HiveQL. */
  const hideInLine = (line: string): string =>
    withoutPasswords(line).replace(ASSIGNMENT, (whole, start: string, name: string, value: string) =>
      isSecretName(name, value) || secretVariables.has(bareName(name)) ? start + HIDDEN : whole,
    );
  const hideInComments = (text: string): string =>
    text.replace(/.+/g, (line) => hideInLine(line.replace(PROPERTY, hideInProperty)));

  function hideInStatement(statement: string): string {
    if (COMMAND_START.test(statement)) return hideInLine(statement);
    const comments = tokenize(statement).comments.map(({ startOffset: start, image }) => ({
      start,
      end: start + image.length,
    }));
    return mapPieces(statement, comments, hideInComments, (code) =>
      // A line for the terminal may have been pasted among the statements.
      code
        .replace(/^[ \t]*(?:\$ *)?(?:beeline|hive) .*/gm, withoutPasswords)
        .replace(PROPERTY, hideInProperty),
    );
  }

  return hideInAddresses(mapPieces(script, splitScript(script), hideInStatement, hideInComments));
}

function hideInProperty(
  whole: string,
  start: string,
  _quote: string,
  key: string,
  single?: string,
  double?: string,
): string {
  return isSecretName(key, single ?? double!) ? `${start}'${HIDDEN}'` : whole;
}

/** Changes the spans of a text, which are in order, with `inside`, and what lies around them with `outside`. */
function mapPieces(
  text: string,
  spans: readonly { readonly start: number; readonly end: number }[],
  inside: (piece: string) => string,
  outside: (piece: string) => string,
): string {
  const pieces = spans.map(
    ({ start, end }, at) =>
      outside(text.slice(spans[at - 1]?.end ?? 0, start)) + inside(text.slice(start, end)),
  );
  return pieces.join('') + outside(text.slice(spans.at(-1)?.end ?? 0));
}

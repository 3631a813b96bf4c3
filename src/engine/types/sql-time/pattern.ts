// The datetime patterns of SQL:2016, as in CAST(... FORMAT 'YYYY-MM-DD HH24:MI').

/** A pattern is wrong, or a text does not fit one. */
export class PatternError extends Error {}

export interface FieldToken {
  readonly kind: 'field';
  /** In capitals. */
  readonly name: string;
  readonly written: string;
  /** FM stands before it: it is written without padding, and read so even under FX. */
  readonly isUnpadded: boolean;
}

/** `text` is in double quotes in the pattern, or is ISO's T or Z. */
export type Token = FieldToken | { readonly kind: 'separator' | 'text'; readonly written: string };

export interface SqlTimePattern {
  readonly tokens: readonly Token[];
  /** FX: a text must have just these separators, and all leading zeros. */
  readonly isExact: boolean;
}

/** The digits of each numeric field. */
export const WIDTHS: ReadonlyMap<string, number> = new Map([
  ...'YYYY YYY YY Y RRRR RR IYYY IYY IY I MM DDD DD D HH MI SSSSS SS Q WW W IW'
    .split(' ')
    .map((name) => [name, name.length] as const),
  ...Array.from({ length: 9 }, (_, at) => [`FF${at + 1}`, at + 1] as const),
  ...Object.entries({ FF: 9, HH12: 2, HH24: 2, ID: 1, TZH: 2, TZM: 2 }),
]);

export const MERIDIEM = /^[AP](M|\.M\.)/i;
export const SEPARATORS = /^[-./,';: ]+/;

const NAMES = [...WIDTHS.keys(), ...'MONTH MON DAY DY AM PM A.M. P.M. FM FX T Z'.split(' ')].sort(
  (a, b) => b.length - a.length,
);

export function splitSqlPattern(pattern: string): SqlTimePattern {
  const tokens: Token[] = [];
  let [isExact, isUnpadded] = [false, false];
  for (let rest = pattern; rest !== ''; ) {
    const name = NAMES.find((each) => rest.slice(0, each.length).toUpperCase() === each);
    const quoted = /^"((?:[^"\\]|\\[\s\S])*)"/.exec(rest);
    const written = name ? rest.slice(0, name.length) : (quoted ?? SEPARATORS.exec(rest))?.[0];
    if (!written)
      throw new PatternError(
        `'${rest}' does not begin with a field such as YYYY, MM, DD, HH24, MI or SS. Other text goes in double quotes`,
      );
    rest = rest.slice(written.length);
    const isField = name !== undefined && !/^(FM|FX|T|Z)$/.test(name);
    if (isUnpadded && !isField) throw new PatternError('FM must stand just before a field');
    if (isField) tokens.push({ kind: 'field', name, written, isUnpadded });
    else if (quoted) tokens.push({ kind: 'text', written: quoted[1]!.replace(/\\(["\\])/g, '$1') });
    else if (name === 'T' || name === 'Z') tokens.push({ kind: 'text', written: name });
    else if (!name) tokens.push({ kind: 'separator', written });
    isExact ||= name === 'FX';
    isUnpadded = name === 'FM';
  }
  if (isUnpadded) throw new PatternError('FM must stand just before a field');
  if (tokens.length === 0) throw new PatternError('The pattern is empty');
  return { tokens, isExact };
}

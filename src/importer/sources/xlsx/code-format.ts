/** Quoted text, an escaped character, padding, a bracket, or one character. */
const TOKEN = /"[^"]*"|[\\_*].|\[[^\]]*\]|./gs;

interface Section {
  /** The largest number that it is for, as in `[<=99999]`. */
  readonly limit: number;
  readonly tokens: readonly string[];
}

function isPlace(token: string): boolean {
  return token === '0' || token === '#';
}

function textOf(token: string): string {
  if (token.startsWith('"')) return token.slice(1, -1);
  return /^[_*[]/.test(token) ? '' : token.at(-1)!;
}

/** Those for positive numbers: each that has a limit, and the first that has none. */
function sectionsOf(format: string): Section[] {
  const written: string[][] = [[]];
  for (const [token] of format.matchAll(TOKEN)) {
    if (token === ';') written.push([]);
    else written.at(-1)!.push(token);
  }
  const sections = written.map((tokens) => {
    const [, orEqual, bound] = /\[<(=?)(\d+)\]/.exec(tokens.join('')) ?? [];
    return { limit: bound ? Number(bound) - (orEqual ? 0 : 1) : Infinity, tokens };
  });
  return sections.slice(0, sections.findIndex(({ limit }) => limit === Infinity) + 1);
}

function fill(tokens: readonly string[], digits: string): string {
  const first = tokens.findIndex(isPlace);
  const left = Array.from(digits);
  const pieces = tokens.toReversed().map((token, fromEnd) => {
    if (!isPlace(token)) return textOf(token);
    const taken = fromEnd === tokens.length - 1 - first ? left.join('') : left.pop();
    return taken || (token === '0' ? '0' : '');
  });
  return pieces.toReversed().join('');
}

/**
 * Shows a whole number in a spreadsheet's format that pads it with zeros, such as `00000` or `000-00-0000`.
 * Nothing for any other format, as those are of quantities.
 */
export function codeFormatter(format: string): ((digits: string) => string) | undefined {
  const sections = sectionsOf(format);
  const isCode = ({ tokens }: Section): boolean =>
    tokens.filter(isPlace).slice(0, -1).includes('0') && !tokens.some((token) => /^[.,%?e]$/i.test(token));
  if (sections.length === 0 || !sections.every(isCode)) return undefined;
  return (digits) => fill(sections.find(({ limit }) => Number(digits) <= limit)!.tokens, digits);
}

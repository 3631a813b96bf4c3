import { fail } from '../system/failure.ts';
import type { Part, Word } from './syntax.ts';

const MAX_WORDS = 2_000_000;

/** An unquoted character, or any other part of a word. */
type Atom = string | Part;

function sequence(text: string): Atom[][] | undefined {
  const [, from, to, by] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(text) ?? [];
  if (!from || !to || /\d/.test(from) !== /\d/.test(to)) return undefined;
  const isNumeric = /\d/.test(from);
  const [first = 0, last = 0] = [from, to].map((end) => (isNumeric ? Number(end) : end.charCodeAt(0)));
  const step = (Number(by) || 1) * (last < first ? -1 : 1);
  const width = /^-?0\d/.test(from) || /^-?0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length: checked(Math.floor((last - first) / step) + 1) }, (_, at) => {
    const value = first + at * step;
    return [isNumeric ? String(value).padStart(width, '0') : String.fromCharCode(value)];
  });
}

function checked(count: number): number {
  return count > MAX_WORDS ? fail(`braces make at most ${MAX_WORDS} words`) : count;
}

function expand(atoms: readonly Atom[]): Atom[][] {
  for (let open = atoms.indexOf('{'); open >= 0; open = atoms.indexOf('{', open + 1)) {
    const choices: Atom[][] = [[]];
    let [depth, close] = [0, open + 1];
    for (; close < atoms.length && (atoms[close] !== '}' || depth > 0); close++) {
      const atom = atoms[close]!;
      depth += atom === '{' ? 1 : atom === '}' ? -1 : 0;
      if (atom === ',' && depth === 0) choices.push([]);
      else choices.at(-1)!.push(atom);
    }
    if (close === atoms.length) continue;
    const middles =
      choices.length > 1
        ? choices.flatMap(expand)
        : sequence(choices[0]!.map((atom) => (typeof atom === 'string' ? atom : '$')).join(''));
    if (!middles) continue;
    const ends = expand(atoms.slice(close + 1));
    checked(middles.length * ends.length);
    return middles.flatMap((middle) => ends.map((end) => [...atoms.slice(0, open), ...middle, ...end]));
  }
  return [[...atoms]];
}

/** `a{b,c}` and `{1..9}` become several words. */
export function expandBraces(word: Word): Word[] {
  const isBare = (part: Part): part is Part & { kind: 'text' } => part.kind === 'text' && !part.isQuoted;
  if (!word.some((part) => isBare(part) && part.text.includes('{'))) return [word];
  return expand(word.flatMap((part): Atom[] => (isBare(part) ? part.text.split('') : [part]))).map(
    (atoms) => {
      const parts: Part[] = [];
      for (const atom of atoms) {
        const last = parts.at(-1);
        if (typeof atom !== 'string') parts.push(atom);
        else if (last && isBare(last)) parts[parts.length - 1] = { kind: 'text', text: last.text + atom };
        else parts.push({ kind: 'text', text: atom });
      }
      return parts;
    },
  );
}

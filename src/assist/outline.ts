// The shape of a statement by its parentheses and a few keywords. Unlike a syntax tree, unfinished text has one.
import type { IToken } from 'chevrotain';

export interface Piece {
  /** A keyword in capitals, a symbol, or the kind of any other token. `(` stands for the whole group. */
  readonly word: string;
  readonly start: number;
  end: number;
  /** What a group holds. */
  readonly inner?: Piece[];
}

const QUERY_STARTS = new Set(['SELECT', 'WITH', 'FROM']);

export function isQuery(pieces: readonly Piece[]): boolean {
  return QUERY_STARTS.has(pieces[0]?.word ?? '') || pieces.some(({ word }) => word === 'SELECT');
}

/** A group that is never closed ends at infinity or, as in `SELECT count( FROM t`, where it must have been meant to. */
export function outlineOf(tokens: readonly IToken[]): Piece[] {
  const whole: Piece[] = [];
  const open: Piece[] = [];
  let unclosed =
    tokens.filter(({ image }) => image === '(').length - tokens.filter(({ image }) => image === ')').length;
  tokens.forEach(({ tokenType, startOffset: start, image }, i) => {
    const isName =
      tokens[i - 1]?.image === '.' ||
      (tokenType.name === 'FROM' && tokens[i - 1]?.tokenType.name === 'DISTINCT');
    const word = isName && /^\w/.test(image) ? 'PlainName' : tokenType.name;
    while (word === 'FROM' && unclosed > 0 && open.length > 0 && !isQuery(open.at(-1)!.inner!)) {
      open.pop()!.end = start + 1;
      unclosed--;
    }
    if (word === ')' && open.length > 0) {
      open.pop()!.end = start + 1;
      return;
    }
    const piece =
      word === '(' ? { word, start, end: Infinity, inner: [] } : { word, start, end: start + image.length };
    (open.at(-1)?.inner ?? whole).push(piece);
    if (word === '(') open.push(piece);
  });
  return whole;
}

export function holds({ inner, start, end }: Piece, cursor: number): boolean {
  return inner !== undefined && start < cursor && cursor < end;
}

/** The statement's pieces, then those of each group around the cursor, the innermost last. */
export function levelsAt(pieces: readonly Piece[], cursor: number): (readonly Piece[])[] {
  const group = pieces.find((piece) => holds(piece, cursor));
  return group ? [pieces, ...levelsAt(group.inner!, cursor)] : [pieces];
}

export function upTo(pieces: readonly Piece[], ends: ReadonlySet<string>): readonly Piece[] {
  const end = pieces.findIndex(({ word }) => ends.has(word));
  return end < 0 ? pieces : pieces.slice(0, end);
}

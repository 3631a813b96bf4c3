// `split` for text that is held as bytes, with no string or array made.
import { cuttingRoutine, integerRoutine } from '../../columns/text-routine.ts';
import { type NumericVector, numericVector, type Utf8Vector, type Vector } from '../../columns/vector.ts';
import { javaPattern, literalOf } from '../../types/java/regex.ts';
import { type Bytes, scannerFor, type Search, searchFor, searchWhere } from '../../wasm/bytes.ts';
import type { Body } from '../../wasm/routine.ts';
import { type I32, i32, select } from '../../wasm/values.ts';

type SeparatorKind = 'byte' | 'text' | 'character' | 'run';

/** What separates pieces: a fixed byte or text, one character of a class, or a run of them. */
export interface ByteSplitter {
  readonly kind: SeparatorKind;
  /** The text, or a 1 or 0 for each of the 256 bytes. */
  readonly separator: string | Uint8Array;
}

/** One class of ASCII characters, or all but those, perhaps repeated: `\s+`, `[,;]`, `[^a-z]+`. */
const ONE_CLASS =
  /^(?:\\[sSwWdD]|\[\^?(?:[ -%'-Z^-~]|\\[sSwWdDtnr]|\\[ -/:-@[-`{-~])+\]|[ ,;:/-](?=\+))(\+?)$/;

/** Undefined for a pattern that needs a real regular expression. */
export function byteSplitterFor(pattern: string): ByteSplitter | undefined {
  const literal = literalOf(pattern);
  if (literal) return { kind: /^[\0-\x7f]$/.test(literal) ? 'byte' : 'text', separator: literal };
  const match = ONE_CLASS.exec(pattern);
  if (!match) return undefined;
  const { whole } = javaPattern(pattern);
  // Such a class takes either every character beyond ASCII or none.
  const separator = Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(whole.test(byte < 0x80 ? String.fromCharCode(byte) : 'é')),
  );
  return { kind: match[1] === '+' ? 'run' : 'character', separator };
}

/** The code that finds a text's separators in turn: where the next starts, and where the one at an address ends. */
type Searches = (text: I32) => [start: Search, end: Search];

function separatorSearches(body: Body, kind: SeparatorKind, separator: Bytes): Searches {
  if (kind === 'byte') {
    const scan = scannerFor(body, separator.address.loadByte());
    return (text) => [scan(text), (at) => at.plus(1)];
  }
  if (kind === 'text') {
    const search = searchFor(body, separator);
    return () => [search, (at) => at.plus(separator.length)];
  }
  const isMember = (byte: I32): I32 => separator.address.plus(byte).loadByte();
  const after = searchWhere(body, (byte) =>
    kind === 'run' ? isMember(byte).isZero() : byte.and(0xc0).differsFrom(0x80),
  );
  return () => [searchWhere(body, isMember), (at, end) => after(at.plus(1), end)];
}

/** Writes the loop over a text's pieces. `visit` may leave it early. */
export type PieceLoop = (
  text: { readonly address: I32; readonly end: I32 },
  visit: (start: I32, end: I32, position: I32, stop: (condition: I32) => void) => void,
) => I32;

/** The loop gives the position of the last piece that it visited. */
export function pieceLoop(body: Body, kind: SeparatorKind, separator: Bytes): PieceLoop {
  const searchesIn = separatorSearches(body, kind, separator);
  return (text, visit) => {
    const [startOf, endOf] = searchesIn(text.address);
    const [start, position] = [body.variable(text.address), body.variable(i32(0))];
    body.loop((stop) => {
      const end = startOf(start, text.end);
      visit(start, end, position, stop);
      stop(end.equals(text.end));
      body.set(start, endOf(end, text.end));
      body.set(position, position.plus(1));
    });
    return position;
  };
}

export function forEachKind<T>(make: (kind: SeparatorKind) => T): Record<SeparatorKind, T> {
  return { byte: make('byte'), text: make('text'), character: make('character'), run: make('run') };
}

const pieceRoutines = forEachKind((kind) =>
  cuttingRoutine('splitPiece', (body, constant) => {
    const eachPiece = pieceLoop(body, kind, constant(0));
    return (text) => {
      const [wanted, start, end] = [text.number, text.address, text.address].map((each) =>
        body.variable(each),
      );
      const reached = eachPiece(text, (from, to, position, stop) => {
        body.set(start!, from);
        body.set(end!, to);
        stop(position.isAtLeast(wanted!));
      });
      return { start: start!, end: select<I32>(reached.equals(wanted!), end!, i32(0)) };
    };
  }),
);

/** `split(text, pattern)[index]` */
export function piecesAt(
  { kind, separator }: ByteSplitter,
  texts: Utf8Vector,
  indexes: NumericVector,
): Vector {
  const { values, nulls } = indexes;
  const wanted = new Int32Array(values);
  nulls?.forEach((isNull, row) => (wanted[row]! |= -isNull));
  return pieceRoutines[kind](texts, [separator], wanted);
}

const countRoutines = forEachKind((kind) =>
  integerRoutine('countPieces', (body, constant) => {
    const eachPiece = pieceLoop(body, kind, constant(0));
    return (text) => eachPiece(text, () => {}).plus(1);
  }),
);

/** `size(split(text, pattern))`, which is -1 for NULL. */
export function countPieces({ kind, separator }: ByteSplitter, texts: Utf8Vector): Vector {
  return numericVector(countRoutines[kind](texts, [separator]));
}

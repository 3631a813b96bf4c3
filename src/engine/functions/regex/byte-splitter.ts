import type { Utf8Text } from '../../columns/utf8-text.ts';
import { javaPattern, literalOf } from '../../types/java/regex.ts';
import { ByteSearch } from '../strings/on-bytes.ts';

/** Finds the separators of `split` in text that is held as bytes. */
export interface ByteSplitter {
  /** Where the first separator from `from` on starts; the end of the text if there is none. */
  start(text: Utf8Text, from: number): number;
  /** Where the separator that starts at `at` ends. */
  end(text: Utf8Text, at: number): number;
}

/** One class of ASCII characters, or all but those, perhaps repeated: `\s+`, `[,;]`, `[^a-z]+`. */
const ONE_CLASS =
  /^(?:\\[sSwWdD]|\[\^?(?:[ -%'-Z^-~]|\\[sSwWdDtnr]|\\[ -/:-@[-`{-~])+\]|[ ,;:/-](?=\+))(\+?)$/;

function classSplitter(pattern: string, repeats: boolean): ByteSplitter {
  const { whole } = javaPattern(pattern);
  // Such a class takes either every character beyond ASCII or none.
  const members = Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(whole.test(byte < 0x80 ? String.fromCharCode(byte) : 'é')),
  );
  return {
    start({ bytes, end }, at) {
      while (at < end && members[bytes[at]!] === 0) at++;
      return at;
    },
    end({ bytes, end }, at) {
      for (at++; at < end && (repeats ? members[bytes[at]!] === 1 : (bytes[at]! & 0xc0) === 0x80); ) at++;
      return at;
    },
  };
}

/** Undefined for a pattern that needs a real regular expression. */
export function byteSplitterFor(pattern: string): ByteSplitter | undefined {
  const literal = literalOf(pattern);
  if (!literal) {
    const match = ONE_CLASS.exec(pattern);
    return match ? classSplitter(pattern, match[1] === '+') : undefined;
  }
  const search = new ByteSearch(literal);
  return {
    start(text, from) {
      const at = search.find(text, from);
      return at < 0 ? text.end : at;
    },
    end: (_, at) => at + search.part.end,
  };
}

/** `split(text, pattern)[index]` */
export function pieceOnBytes(
  splitter: ByteSplitter,
  out: Utf8Text,
  text: Utf8Text,
  index: number,
): Utf8Text | null {
  let start = text.start;
  let end = splitter.start(text, start);
  for (let piece = 0; piece < index; piece++) {
    if (end === text.end) return null;
    start = splitter.end(text, end);
    end = splitter.start(text, start);
  }
  return index < 0 ? null : out.pointInto(text, start, end);
}

/** `size(split(text, pattern))` */
export function countPieces(splitter: ByteSplitter, text: Utf8Text): number {
  let count = 1;
  for (let at = splitter.start(text, text.start); at < text.end; count++)
    at = splitter.start(text, splitter.end(text, at));
  return count;
}

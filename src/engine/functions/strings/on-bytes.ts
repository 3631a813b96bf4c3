// The common functions of text, for text that is held as UTF-8. `column-forms.test.ts` compares each with its ordinary body.
import { isContinuationByte } from '../../columns/utf8.ts';
import { Utf8Text } from '../../columns/utf8-text.ts';

const SPACE = 0x20;

export function countCharacters({ bytes, view, start, end, isAscii }: Utf8Text): number {
  let count = end - start;
  if (isAscii) return count;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    // Marks each byte of the form 10xxxxxx with a 1. The product adds the marks up in its top byte.
    const word = view.getInt32(at, true);
    count -= Math.imul(((word & ~(word << 1)) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  }
  for (; at < end; at++) count -= Number(isContinuationByte(bytes[at]!));
  return count;
}

/** The place so many characters after `at`, or the end. */
function advance({ bytes, end, isAscii }: Utf8Text, at: number, characters: number): number {
  if (isAscii || characters >= end - at) return Math.min(end, at + characters);
  for (; at < end; at++) if (!isContinuationByte(bytes[at]!) && characters-- === 0) break;
  return at;
}

/** `slice` by code point. */
export function sliceCharacters(out: Utf8Text, whole: Utf8Text, start: number, end: number): Utf8Text {
  const from = advance(whole, whole.start, start);
  return out.pointInto(whole, from, advance(whole, from, end - start));
}

export function trimSpaces(out: Utf8Text, whole: Utf8Text, trimsStart: boolean, trimsEnd: boolean): Utf8Text {
  let { start, end } = whole;
  while (trimsStart && start < end && whole.bytes[start] === SPACE) start++;
  while (trimsEnd && end > start && whole.bytes[end - 1] === SPACE) end--;
  return out.pointInto(whole, start, end);
}

/** Changes the case of the 26 letters from `first` on, four bytes at a time. Other alphabets are left to `general`. */
export function caseChangerOnBytes(
  first: string,
  general: (text: string) => string,
): (out: Utf8Text, text: Utf8Text) => Utf8Text {
  // Adding these to an ASCII byte sets its top bit if it is at least the first letter, or past the last.
  const fromFirst = Math.imul(0x80 - first.charCodeAt(0), 0x01010101);
  const pastLast = Math.imul(0x80 - first.charCodeAt(0) - 26, 0x01010101);
  return (out, text) => {
    const { view, start, end } = text;
    out.clear().reserve(end - start + 4);
    const target = out.view;
    const shift = out.start - start;
    let bits = 0;
    for (let at = start; at < end; at += 4) {
      let word = 0;
      if (at + 4 <= end) word = view.getInt32(at, true);
      else for (let last = end - 1; last >= at; last--) word = (word << 8) | view.getUint8(last);
      bits |= word;
      target.setInt32(
        at + shift,
        word ^ (((word + fromFirst) & ~(word + pastLast) & 0x80808080) >>> 2),
        true,
      );
    }
    if ((bits & 0x80808080) !== 0) return out.appendString(general(text.toString()));
    out.end = end + shift;
    return out;
  };
}

/** Where a text that is not empty first starts in `whole`, from `from` on; -1 if nowhere. */
function find(part: Utf8Text, whole: Utf8Text, from: number): number {
  const { bytes } = whole;
  const first = part.bytes[0]!;
  for (let at = from, last = whole.end - part.end; at <= last; at++)
    if (bytes[at] === first && whole.holdsAt(part, at)) return at;
  return -1;
}

export function replacerOnBytes(
  old: string,
): (out: Utf8Text, text: Utf8Text, _: Utf8Text, replacement: Utf8Text) => Utf8Text {
  const part = Utf8Text.of(old);
  const piece = new Utf8Text();
  return (out, text, _, replacement) => {
    let at = text.start;
    out.clear();
    for (let found = find(part, text, at); found >= 0; found = find(part, text, at)) {
      out.append(piece.pointInto(text, at, found)).append(replacement);
      at = found + part.end;
    }
    return at === text.start ? text : out.append(piece.pointInto(text, at, text.end));
  };
}

export function concatenateOnBytes(out: Utf8Text, ...pieces: Utf8Text[]): Utf8Text {
  out.clear();
  for (let at = 0; at < pieces.length; at++) out.append(pieces[at]!);
  return out;
}

export function joinOnBytes(
  out: Utf8Text,
  separator: Utf8Text | null,
  ...pieces: (Utf8Text | null)[]
): Utf8Text | null {
  if (separator === null) return null;
  out.clear();
  for (let at = 0, isFirst = true; at < pieces.length; at++) {
    if (pieces[at] === null) continue;
    (isFirst ? out : out.append(separator)).append(pieces[at]!);
    isFirst = false;
  }
  return out;
}

import { decodeUtf8, encodeUtf8 } from '../bytes.ts';
import { executionError } from '../error.ts';
import { memoized } from '../memoized.ts';

export interface Charset {
  readonly encode: (text: string) => Uint8Array;
  readonly decode: (bytes: Uint8Array) => string;
}

const QUESTION_MARK = 0x3f;

/** The first `size` characters of Unicode, a byte each. `TextDecoder` would read them as Windows-1252. */
function singleBytes(size: number): Charset {
  return {
    encode: (value) =>
      Uint8Array.from(value, (character) =>
        character.charCodeAt(0) < size ? character.charCodeAt(0) : QUESTION_MARK,
      ),
    decode: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte < size ? byte : 0xfffd)).join(''),
  };
}

function utf16(isLittleEndian: boolean): Charset {
  const decoder = new TextDecoder(isLittleEndian ? 'utf-16le' : 'utf-16be');
  return {
    encode(value) {
      const view = new DataView(new ArrayBuffer(value.length * 2));
      for (let i = 0; i < value.length; i++) view.setUint16(2 * i, value.charCodeAt(i), isLittleEndian);
      return new Uint8Array(view.buffer);
    },
    decode: (bytes) => decoder.decode(bytes),
  };
}

function utf16WithMark(): Charset {
  const [big, little] = [utf16(false), utf16(true)];
  return {
    encode: (value) => big.encode(value && `\ufeff${value}`),
    decode: (bytes) => (bytes[0] === 0xff && bytes[1] === 0xfe ? little : big).decode(bytes),
  };
}

/** Java's names for what the web calls otherwise. */
const WEB_NAMES = new Map(
  Object.entries({ 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 874: 'windows-874' }),
);

/** The web's decoder for one of Java's names, which have more spellings. */
export function decoderFor(name: string): TextDecoder {
  const label = name
    .toLowerCase()
    .replace(/^(?:iso)?[-_]?8859[-_]/, 'iso-8859-')
    .replace(/^(?:ms|cp)(\d+)$/, (whole, page: string) => WEB_NAMES.get(page) ?? whole)
    .replace(/^(euc|koi8|latin)[-_]/, (_, family: string) => (family === 'latin' ? family : `${family}-`));
  try {
    return new TextDecoder(label);
  } catch {
    throw executionError(`java.nio.charset.UnsupportedCharsetException: ${name}`, {
      explanation: "Character sets have names such as 'UTF-8', 'ISO-8859-1', 'windows-1252' and 'GBK'.",
    });
  }
}

/** Node 20 takes windows-1252 for Latin-1 unless it is asked to stream. */
function decodeAll(decoder: TextDecoder, bytes: Uint8Array): string {
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** The web has no encoders but UTF-8's, so one is made by decoding every code of one or two bytes. */
function encodingTable(decoder: TextDecoder): Map<string, number[]> {
  const table = new Map<string, number[]>();
  const learn = (...code: number[]): boolean => {
    const character = decodeAll(decoder, Uint8Array.from(code));
    const isCharacter = character.length === 1 && character !== '\ufffd';
    if (isCharacter && !table.has(character)) table.set(character, code);
    return isCharacter;
  };
  for (let first = 0; first < 0x100; first++) {
    if (!learn(first)) for (let second = 0; second < 0x100; second++) learn(first, second);
  }
  return table;
}

/** A character that the set lacks is written as a question mark. */
export function charsetOfDecoder(decoder: TextDecoder): Charset {
  let table: Map<string, number[]> | undefined;
  return {
    decode: (bytes) => decodeAll(decoder, bytes),
    encode(text) {
      table ??= encodingTable(decoder);
      const encoded = new Uint8Array(2 * text.length);
      let length = 0;
      for (const character of text) {
        for (const byte of table.get(character) ?? [QUESTION_MARK]) encoded[length++] = byte;
      }
      return encoded.slice(0, length);
    },
  };
}

export const charsetNamed = memoized((name): Charset => {
  const key = name.toUpperCase().replace(/[-_]/g, '');
  if (key === 'UTF8') return { encode: encodeUtf8, decode: decodeUtf8 };
  if (key === 'USASCII' || key === 'ASCII') return singleBytes(128);
  if (key === 'ISO88591' || key === 'LATIN1') return singleBytes(256);
  if (key === 'UTF16BE' || key === 'UTF16LE') return utf16(key === 'UTF16LE');
  if (key === 'UTF16') return utf16WithMark();
  return charsetOfDecoder(decoderFor(name));
});

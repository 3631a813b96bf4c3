import { decodeBase64, decodeUtf8, encodeBase64, encodeUtf8 } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { remembered } from '../../types/remembered.ts';
import { BINARY, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import { binary, implicit, text } from '../parameters.ts';

interface Charset {
  readonly encode: (text: string) => Uint8Array;
  readonly decode: (bytes: Uint8Array) => string;
}

/** The first `size` characters of Unicode, a byte each. `TextDecoder` would read them as Windows-1252. */
function singleBytes(size: number): Charset {
  return {
    encode: (value) =>
      Uint8Array.from(value, (character) =>
        character.charCodeAt(0) < size ? character.charCodeAt(0) : 0x3f,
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

const charsetNamed = remembered((name): Charset => {
  const key = name.toUpperCase().replace(/[-_]/g, '');
  if (key === 'UTF8') return { encode: encodeUtf8, decode: decodeUtf8 };
  if (key === 'USASCII' || key === 'ASCII') return singleBytes(128);
  if (key === 'ISO88591' || key === 'LATIN1') return singleBytes(256);
  if (key === 'UTF16BE' || key === 'UTF16LE') return utf16(key === 'UTF16LE');
  if (key === 'UTF16') return utf16WithMark();
  throw executionError(`java.nio.charset.UnsupportedCharsetException: ${name}`, {
    explanation: `Use ${CHARSETS}.`,
  });
});

const CHARSETS = 'US-ASCII, ISO-8859-1, UTF-8, UTF-16BE, UTF-16LE or UTF-16';

export const encodings = [
  scalar({
    usage: 'encode(text, charset)',
    description: `The bytes of a text in ${CHARSETS}.`,
    example: ["hex(encode('é', 'ISO-8859-1'))", 'E9'],
    takes: [text, text],
    returns: BINARY,
    body: (value: string, charset: string) => charsetNamed(charset).encode(value),
  }),
  scalar({
    usage: 'decode(bytes, charset)',
    description: 'The text that bytes spell in a character set: the reverse of encode.',
    example: ["decode(unhex('E9'), 'ISO-8859-1')", 'é'],
    takes: [binary, text],
    returns: STRING,
    body: (bytes: Uint8Array, charset: string) => charsetNamed(charset).decode(bytes),
  }),
  scalar({
    usage: 'base64(bytes)',
    description: 'A BINARY as Base64 text.',
    example: ["base64(CAST('bee' AS BINARY))", 'YmVl'],
    takes: [implicit(BINARY)],
    returns: STRING,
    body: encodeBase64,
  }),
  scalar({
    usage: 'unbase64(text)',
    description: 'The bytes that Base64 text stands for.',
    example: ["unbase64('YmVl')", 'bee'],
    takes: [implicit(STRING)],
    returns: BINARY,
    body: decodeBase64,
  }),
];

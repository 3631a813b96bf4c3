import { decodeText } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';

/** Turns a file's bytes into UTF-8, and back. */
export interface Charset {
  toUtf8(bytes: Uint8Array): Uint8Array;
  fromUtf8(bytes: Uint8Array): Uint8Array;
}

const QUESTION_MARK = 0x3f;

/** Java has more spellings of a charset's name than the web has. */
function decoderFor(name: string): TextDecoder {
  const label = name
    .toLowerCase()
    .replace(/^(?:iso)?[-_]?8859[-_]/, 'iso-8859-')
    .replace(/^(?:ms|cp)932$/, 'shift_jis')
    .replace(/^(?:ms|cp)936$/, 'gbk')
    .replace(/^(euc|koi8|latin)[-_]/, (_, family: string) => (family === 'latin' ? family : `${family}-`));
  try {
    return new TextDecoder(label);
  } catch {
    throw executionError(`java.nio.charset.UnsupportedCharsetException: ${name}`, {
      explanation:
        "serialization.encoding takes names such as 'UTF-8', 'ISO-8859-1', 'windows-1252' and 'GBK'.",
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

/** The table's `serialization.encoding`; nothing for UTF-8. */
export function charsetOf(properties: ReadonlyMap<string, string>): Charset | undefined {
  const name = properties.get('serialization.encoding');
  if (name === undefined) return undefined;
  const decoder = decoderFor(name);
  if (decoder.encoding === 'utf-8') return undefined;
  if (decoder.encoding.startsWith('utf-16')) {
    throw executionError(`serialization.encoding cannot be ${name}`, {
      explanation:
        'Hadoop cuts lines before it decodes them, which breaks UTF-16. Upload Table converts such a file.',
    });
  }
  let table: Map<string, number[]> | undefined;
  return {
    toUtf8: (bytes) => encodeUtf8(decodeAll(decoder, bytes)),
    fromUtf8(bytes) {
      table ??= encodingTable(decoder);
      const encoded = new Uint8Array(bytes.length);
      let length = 0;
      for (const character of decodeText(bytes)) {
        for (const byte of table.get(character) ?? [QUESTION_MARK]) encoded[length++] = byte;
      }
      return encoded.subarray(0, length);
    },
  };
}

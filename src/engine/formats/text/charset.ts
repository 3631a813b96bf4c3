import { decodeText } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { charsetOfDecoder, decoderFor } from '../../types/java/charset.ts';

/** Turns a file's bytes into UTF-8, and back. */
export interface Charset {
  toUtf8(bytes: Uint8Array): Uint8Array;
  fromUtf8(bytes: Uint8Array): Uint8Array;
}

/**
 * The table's `serialization.encoding`; nothing for UTF-8. As on the web, ISO-8859-1 and US-ASCII stand for
 * windows-1252, so its € and quotes do not become control characters.
 */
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
  const { decode, encode } = charsetOfDecoder(decoder);
  return { toUtf8: (bytes) => encodeUtf8(decode(bytes)), fromUtf8: (bytes) => encode(decodeText(bytes)) };
}

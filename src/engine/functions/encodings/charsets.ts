import { decodeBase64, decodeUtf8, encodeBase64 } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';
import { charsetNamed } from '../../types/java/charset.ts';
import { BINARY, STRING } from '../../types/type.ts';
import { scalar } from '../define.ts';
import { onDemand } from '../libraries.ts';
import { binary, implicit, text } from '../parameters.ts';

const loadGunzip = onDemand(async () => (await import('./gzip-library.ts')).gunzipSync);

function deserializer(): (message: string, format: string) => string {
  const gunzip = loadGunzip();
  return (message, format) => {
    if (format === '') return message;
    if (!/^gzip(\(json-2\.0\))?$/i.test(format))
      throw executionError(`compressionFormat: ${format} is not supported.`, {
        explanation: "deserialize knows only 'gzip'.",
      });
    try {
      return decodeUtf8(gunzip(decodeBase64(message)));
    } catch {
      throw executionError(`'${message.slice(0, 80)}' is not gzip in Base64`);
    }
  };
}

export const encodings = [
  scalar({
    usage: 'encode(text, charset)',
    description:
      'The bytes of a text in a character set such as UTF-8, UTF-16, ISO-8859-1, windows-1252 or GBK.',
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
  scalar({
    usage: "deserialize(message, 'gzip')",
    description: 'The text that was compressed with gzip and then written as Base64. From Hive 4.',
    example: ["deserialize('H4sIAAAAAAACA0tKTQUAacxAkQMAAAA=', 'gzip')", 'bee'],
    takes: [text, text],
    bind: () => ({ returns: STRING, body: deserializer() }),
  }),
];

/** The one way in which the bytes of a user's file become text. */

import { getBOMEncoding, TextDecoder as ConformingDecoder } from '@exodus/bytes/encoding-browser.js';
import { decodeUtf8 } from './bytes.ts';
import { HiveError } from './error.ts';

/** A byte order mark at the file's `start` overrules `encoding`. The decoder throws at bytes that it does not have. */
export function fileDecoder(start: Uint8Array, encoding = 'utf-8'): InstanceType<typeof TextDecoder> {
  return new ConformingDecoder(getBOMEncoding(start) ?? encoding, { fatal: true });
}

/** A whole script, schema or other small file. `name` is for the error. */
export function decodeFile(bytes: Uint8Array, name: string): string {
  try {
    return fileDecoder(bytes).decode(bytes);
  } catch {
    const line = decodeUtf8(bytes).split('\ufffd', 1)[0]!.split('\n').length;
    throw new HiveError(`${name} is not UTF-8 text`, {
      explanation: `Letters would be lost, first on line ${line}. Save it as UTF-8.`,
    });
  }
}

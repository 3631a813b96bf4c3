import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { HiveError } from '../../engine/errors.ts';
import { type Envelope, readEnvelope } from './envelope.ts';
import { LINK_START } from './names.ts';

/** A longer share is offered as a file. Every browser engine opens a link of this length. */
export const MAX_LINK_LENGTH = 200_000;

/** Chat programs leave a last `-` or `_` out of a link. A reader ignores whatever follows the share. */
const LINK_END = 'Z';

/** The fragment, from its `#`, that holds a share. Nothing if that would be too long. */
export function fragmentOf(share: Uint8Array): string | undefined {
  const length = LINK_START.length + Math.ceil((share.length * 4) / 3) + LINK_END.length;
  return length > MAX_LINK_LENGTH
    ? undefined
    : LINK_START + toBase64url(share, { padding: false }) + LINK_END;
}

/** Forgives the line breaks that mail puts into a link, and the punctuation that follows it in a sentence. */
export function readFragment(fragment: string): Envelope {
  const written = fragment.slice(LINK_START.length).replace(/%(?:20|09|0a|0d)|\s/gi, '');
  if (written.length > 10 * MAX_LINK_LENGTH) {
    throw new HiveError('This link is too long', {
      explanation: 'Skep makes none of this length. Ask the sender to share it again.',
    });
  }
  const digits = /^[\w-]*/.exec(written)![0];
  // Filled up to whole groups of four, any digits decode. The bytes that the filling makes are dropped.
  const bytes = fromBase64url(digits.padEnd(Math.ceil(digits.length / 4) * 4, 'A'));
  return readEnvelope(bytes.subarray(0, Math.floor((digits.length * 3) / 4)), 'link');
}

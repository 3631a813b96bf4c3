/*
 * The bytes of a share, in a link or a file:
 *
 *   "SKEP", the version (1 byte), the lengths of the body packed and unpacked (4 bytes each, high first),
 *   the first 8 bytes of the packed body's SHA-256, and the body, packed with DEFLATE.
 *
 * So the header alone tells a share that is cut, damaged, too new or too large, before anything is unpacked.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { HiveError } from '../../engine/errors.ts';

const VERSION = 1;
export const MAX_UNPACKED_BYTES = 100e6;

const MAGIC = [0x53, 0x4b, 0x45, 0x50];
const AT = { version: 4, packed: 5, unpacked: 9, digest: 13, body: 21 };

/** How a share came, as messages call it. */
export type Carrier = 'link' | 'file';

export interface Envelope {
  /** The same for every copy of one share. */
  readonly id: string;
  /** The whole share, without whatever followed it. */
  readonly bytes: Uint8Array;
  readonly packed: Uint8Array;
  readonly unpackedLength: number;
}

const digestOf = (packed: Uint8Array): Uint8Array => sha256(packed).subarray(0, AT.body - AT.digest);

export function writeEnvelope(packed: Uint8Array, unpackedLength: number): Uint8Array {
  const bytes = new Uint8Array(AT.body + packed.length);
  const view = new DataView(bytes.buffer);
  bytes.set([...MAGIC, VERSION]);
  view.setUint32(AT.packed, packed.length);
  view.setUint32(AT.unpacked, unpackedLength);
  bytes.set(digestOf(packed), AT.digest);
  bytes.set(packed, AT.body);
  return bytes;
}

export function readEnvelope(bytes: Uint8Array, carrier: Carrier): Envelope {
  if (bytes.subarray(0, MAGIC.length).some((byte, at) => byte !== MAGIC[at]))
    throw damaged(carrier, 'it does not start as Skep’s do');
  if (bytes.length < AT.body) throw cutShort(carrier, 'Only its start has arrived');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const version = bytes[AT.version]!;
  if (version > VERSION) {
    throw new HiveError(`This ${carrier} was made by a newer Skep`, {
      explanation: `It has format ${version}, and this Skep reads up to format ${VERSION}. Reload to get any update, or open it on the sender’s site.`,
    });
  }
  const end = AT.body + view.getUint32(AT.packed);
  const unpackedLength = view.getUint32(AT.unpacked);
  if (unpackedLength > MAX_UNPACKED_BYTES) throw tooLarge(carrier);
  if (bytes.length < end)
    throw cutShort(carrier, `Only ${Math.floor((100 * bytes.length) / end)}% of it has arrived`);
  const packed = bytes.subarray(AT.body, end);
  const id = bytesToHex(digestOf(packed));
  if (version === 0 || id !== bytesToHex(bytes.subarray(AT.digest, AT.body)))
    throw damaged(carrier, 'it has changed since it was made');
  return { id, bytes: bytes.subarray(0, end), packed, unpackedLength };
}

function cutShort(carrier: Carrier, detail: string): HiveError {
  const advice =
    carrier === 'link'
      ? 'Mail and chat programs cut long links. Copy the whole of it, or ask the sender to press Download as File.'
      : 'Download it again.';
  return new HiveError(`This ${carrier} is cut short`, { explanation: `${detail}. ${advice}` });
}

export function damaged(carrier: Carrier, cause: string): HiveError {
  return new HiveError(`This ${carrier} is damaged`, {
    explanation: `Ask the sender to share it again. The cause: ${cause}.`,
  });
}

export function tooLarge(carrier: Carrier): HiveError {
  return new HiveError(`This ${carrier} holds too much`, {
    explanation: `Unpacked, a share holds at most ${MAX_UNPACKED_BYTES / 1e6} MB. For more, the sender can make a backup in SETTINGS.`,
  });
}

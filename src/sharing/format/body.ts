/* Unpacked, the body of a share is the length of its manifest (4 bytes), the manifest, and its files' bytes. */
import { Deflate, Inflate } from 'fflate';
import * as v from 'valibot';
import { checkState } from '../../connection/local/backup/state-checks.ts';
import { parseTagged, stringifyTagged } from '../../connection/local/backup/tagged-json.ts';
import { HiveError } from '../../engine/errors.ts';
import { decodeUtf8, encodeUtf8, joinBytes } from '../../engine/values.ts';
import { type Carrier, damaged, MAX_UNPACKED_BYTES, readEnvelope, writeEnvelope } from './envelope.ts';
import { sampleBytes, sampleNameOf } from './samples.ts';
import { MANIFEST, type Share } from './share.ts';

const LENGTH_BYTES = 4;
const DEFLATE_PIECE_BYTES = 1 << 19;
/** DEFLATE makes at most about a thousand bytes of one, so a piece overshoots the stated length by 16 MB at most. */
const INFLATE_PIECE_BYTES = 1 << 14;

export function tooMuchToShare(): HiveError {
  return new HiveError('That is too much to share', {
    explanation: `A share holds at most ${MAX_UNPACKED_BYTES / 1e6} MB in 100,000 files. Leave something out, or make a backup in SETTINGS.`,
  });
}

/** `pause` is awaited between pieces of the work. If it throws, the work ends. */
export async function writeShare(share: Share, pause: () => Promise<void>): Promise<Uint8Array> {
  const contents: (number | string)[] = [];
  for (const bytes of share.contents)
    contents.push((await sampleNameOf(bytes.length, async () => bytes)) ?? bytes.length);
  const manifest = encodeUtf8(stringifyTagged({ ...share, contents }));
  const length = new Uint8Array(LENGTH_BYTES);
  new DataView(length.buffer).setUint32(0, manifest.length);
  const body = joinBytes([
    length,
    manifest,
    ...share.contents.filter((_, at) => typeof contents[at] === 'number'),
  ]);
  if (body.length > MAX_UNPACKED_BYTES) throw tooMuchToShare();

  const packed: Uint8Array[] = [];
  const deflate = new Deflate((piece) => packed.push(piece));
  for (let at = 0; at < body.length; at += DEFLATE_PIECE_BYTES) {
    await pause();
    deflate.push(body.subarray(at, at + DEFLATE_PIECE_BYTES), at + DEFLATE_PIECE_BYTES >= body.length);
  }
  return writeEnvelope(joinBytes(packed), body.length);
}

/** Refuses, with a `HiveError`, anything that is not a sound share. */
export function readShare(bytes: Uint8Array, carrier: Carrier): Share {
  const { packed, unpackedLength } = readEnvelope(bytes, carrier);
  try {
    return parseBody(inflateTo(unpackedLength, packed));
  } catch (error) {
    throw damaged(carrier, error instanceof Error ? error.message.slice(0, 200) : String(error));
  }
}

function inflateTo(length: number, packed: Uint8Array): Uint8Array {
  const body = new Uint8Array(length);
  let filled = 0;
  const inflate = new Inflate((piece) => {
    if (filled + piece.length > length) throw new Error('it holds more than it says');
    body.set(piece, filled);
    filled += piece.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_PIECE_BYTES)
    inflate.push(packed.subarray(at, at + INFLATE_PIECE_BYTES), at + INFLATE_PIECE_BYTES >= packed.length);
  if (filled < length) throw new Error('it holds less than it says');
  return body;
}

function parseBody(body: Uint8Array): Share {
  let position = LENGTH_BYTES;
  function take(length: number): Uint8Array {
    if (position + length > body.length) throw new Error('a file is missing');
    // A copy, since IndexedDB would store the whole buffer behind a view.
    return body.slice(position, (position += length));
  }
  const text = decodeUtf8(take(new DataView(body.buffer).getUint32(0)));
  const { success, output, issues } = v.safeParse(MANIFEST, parseTagged(text), { abortEarly: true });
  if (!success) throw new Error(`${v.getDotPath(issues[0])}: ${issues[0].message}`);
  checkState(output);
  const samples = output.contents.filter((content) => typeof content === 'string');
  if (new Set(samples).size < samples.length) throw new Error('a sample is listed twice');
  const contents = output.contents.map((each) => (typeof each === 'string' ? sampleBytes(each) : take(each)));
  const empty = output.entries.find(({ kind, content = -1 }) => kind === 'file' && !contents[content]);
  if (empty) throw new Error(`${empty.path} is missing`);
  return { ...output, contents };
}

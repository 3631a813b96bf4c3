/** A file's text. It is UTF-8 unless the file or the user says otherwise; no encoding is ever guessed. */

import type { Question } from '../../connection/imports.ts';
import { decodeUtf8, fileDecoder, joinBytes } from '../../engine/values.ts';
import { ENCODINGS, LEGACY_ENCODINGS, WIDE_ENCODINGS } from '../encodings.ts';
import { previewOf } from '../findings.ts';
import { refusal, shown } from '../refusal.ts';
import { bytePieces, type Input, PIECE_BYTES } from './input.ts';

const XML_ENCODING = /^<\?xml[^>]* encoding=["'](?!utf-?(?:8|16))([\w-]+)/i;
const PREVIEW_WORDS = 4;
const PREVIEW_BYTES = 40;

export interface FileText {
  readonly encoding: string;
  /** Enough to tell the format and the delimiter by. */
  readonly head: string;
  /** All of it, without the byte order mark. */
  readonly pieces: () => AsyncGenerator<string>;
}

/** The file names no encoding, and is not UTF-8. */
export class NotUtf8 extends Error {
  readonly question: Question;

  constructor(place: string, encodings: ReadonlyMap<string, string>, samples: readonly Uint8Array[]) {
    super(
      `The file is not UTF-8 (see ${shown(place)}), and does not say what it is. Choose the encoding that spells it right.`,
    );
    const choices = [...encodings].flatMap(([encoding, use]) => {
      const words = samples.map((bytes) => decoded(bytes, encoding));
      if (words.some((word) => word === undefined || /[\x80-\x9f]/.test(word))) return [];
      return { label: use, options: { encoding }, preview: previewOf([[words.join('').trim()]]) };
    });
    this.question = { message: this.message, choices };
  }
}

/** Nothing for bytes that the encoding does not have. They may end within a character. */
function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return fileDecoder(new Uint8Array(), encoding).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** Shows the first words that are not UTF-8. No encoding has `;`, or a byte below `0`, within a letter. */
function notUtf8(bytes: Uint8Array): NotUtf8 {
  const words = new Map<string, Uint8Array>();
  for (let start = 0, end = 0; end <= bytes.length && words.size < PREVIEW_WORDS; end++) {
    if (bytes[end]! >= 0x30 && bytes[end] !== 0x3b) continue;
    const word = bytes.subarray(start, end);
    // A space after the word rules out the encodings in which it would end within a letter.
    if (decodeUtf8(word).includes('\ufffd'))
      words.set(word.join(), joinBytes([word, Uint8Array.from(end < bytes.length ? [0x20] : [])]));
    start = end + 1;
  }
  const samples = [...words.values()];
  return new NotUtf8(decodeUtf8(samples[0] ?? bytes).trim(), LEGACY_ENCODINGS, samples);
}

async function startOf(input: Input): Promise<Uint8Array> {
  let start: Uint8Array = new Uint8Array();
  for await (const piece of bytePieces(input)) {
    if ((start = joinBytes([start, piece])).length >= PIECE_BYTES) break;
  }
  return start;
}

/** As the Encoding list spells it. */
function encodingName(start: Uint8Array, wanted: string | undefined): string {
  try {
    const { encoding } = fileDecoder(start, wanted);
    return ENCODINGS.find((name) => name.toLowerCase() === encoding) ?? encoding;
  } catch {
    throw refusal(`the encoding ${wanted} is not supported`, 'Save the file as UTF-8.');
  }
}

/** Rejects with `NotUtf8`, now or while the pieces are read, where the user has to name the encoding. */
export async function openText(input: Input, chosen: string | undefined): Promise<FileText> {
  const start = await startOf(input);
  const wanted = chosen ?? XML_ENCODING.exec(decodeUtf8(start.subarray(0, 200)))?.[1];
  const encoding = encodingName(start, wanted);
  const misfit = (bytes: Uint8Array): Error =>
    wanted === undefined && encoding === 'UTF-8'
      ? notUtf8(bytes)
      : refusal(
          `the file is not ${encoding} text throughout`,
          'It is damaged, or not text at all. If you know its encoding, set encoding, as in windows-1252 or GBK.',
        );
  const head = decoded(start, encoding);
  // No table starts with several NULs, but UTF-16 has one in each Latin letter.
  if ((head ?? decodeUtf8(start)).slice(0, 200).split('\0').length > 3 && (head !== undefined || !wanted)) {
    if (wanted !== undefined || encoding !== 'UTF-8') throw misfit(start);
    const sample = start.subarray(0, PREVIEW_BYTES);
    throw new NotUtf8(decodeUtf8(sample.subarray(0, 8)), WIDE_ENCODINGS, [sample]);
  }
  if (head === undefined) throw misfit(start);
  async function* pieces(): AsyncGenerator<string> {
    const decoder = fileDecoder(start, encoding);
    let recent: Uint8Array[] = [];
    const decode = (bytes?: Uint8Array): string => {
      if (bytes) recent = [...recent.slice(-1), bytes];
      try {
        return decoder.decode(bytes, { stream: bytes !== undefined });
      } catch {
        throw misfit(joinBytes(recent));
      }
    };
    for await (const bytes of bytePieces(input)) yield decode(bytes);
    yield decode();
  }
  return { encoding, head, pieces };
}

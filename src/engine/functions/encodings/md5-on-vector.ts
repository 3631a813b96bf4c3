// MD5 (RFC 1321) of a whole vector of text, in hexadecimal. `digests.test.ts` compares it with OpenSSL's.
import { allocateRanges, NULL_END } from '../../columns/byte-ranges.ts';
import { CHUNK, readStagedText } from '../../columns/staged-texts.ts';
import { eachChunk, readConstant } from '../../columns/text-routine.ts';
import { type Utf8Vector, utf8Vector } from '../../columns/vector.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import { type Bytes, eachWord, WORD_PAIR } from '../../wasm/bytes.ts';
import { type Body, Routine, type Variable } from '../../wasm/routine.ts';
import { type I32, i32, i64, select } from '../../wasm/values.ts';

const BLOCK_BYTES = 64;
const LENGTH_BYTES = 8;
const HEX_BYTES = 32;
/** The most rows in a chunk, whose results take four bytes each. */
const CHUNK_ROWS = (CHUNK.starts - CHUNK.results) / 4;
const INITIAL_STATE = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476];

/** Each has 16 steps. Step `i` reads word `first + stride * i` of the block, modulo 16. */
const ROUNDS: readonly {
  readonly mix: (b: I32, c: I32, d: I32) => I32;
  readonly first: number;
  readonly stride: number;
  readonly rotations: readonly number[];
}[] = [
  { mix: (b, c, d) => c.xor(d).and(b).xor(d), first: 0, stride: 1, rotations: [7, 12, 17, 22] },
  { mix: (b, c, d) => b.xor(c).and(d).xor(c), first: 1, stride: 5, rotations: [5, 9, 14, 20] },
  { mix: (b, c, d) => c.xor(d).xor(b), first: 5, stride: 3, rotations: [4, 11, 16, 23] },
  { mix: (b, c, d) => d.xor(-1).or(b).xor(c), first: 0, stride: 7, rotations: [6, 10, 15, 21] },
];

/** The two digits of each byte. */
const HEX_PAIRS = encodeUtf8(
  Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0')).join(''),
);
/** Room for the padded end of a text, which is one block or two. */
const TAIL = new Uint8Array(2 * BLOCK_BYTES + WORD_PAIR);

type State = readonly Variable<I32>[];

function addBlock(body: Body, state: State, block: I32): void {
  const working = state.map((word) => body.variable<I32>(word));
  for (let step = 0; step < 64; step++) {
    const { mix, first, stride, rotations } = ROUNDS[step >> 4]!;
    const [a, b, c, d] = [0, 1, 2, 3].map((at) => working[(at - step) & 3]!);
    const sine = Math.floor(Math.abs(Math.sin(step + 1)) * 2 ** 32);
    const sum = block
      .load32(4 * ((first + stride * step) & 15))
      .plus(sine)
      .plus(a!)
      .plus(mix(b!, c!, d!));
    body.set(a!, sum.rotateLeft(rotations[step & 3]!).plus(b!));
  }
  state.forEach((word, at) => body.set(word, word.plus(working[at]!)));
}

function digestOf(body: Body, { address, length }: Bytes, tail: I32): State {
  const whole = body.variable(length.and(-BLOCK_BYTES));
  const padded = body.variable(length.plus(LENGTH_BYTES + BLOCK_BYTES).and(-BLOCK_BYTES));
  const rest = { address: body.variable(address.plus(whole)), length: body.variable(length.minus(whole)) };
  for (let at = 0; at < 2 * BLOCK_BYTES; at += 8) body.store(tail, i64(0n), at);
  eachWord(body, rest, (word, offset) => body.store(tail.plus(offset), word));
  body.store(tail.plus(rest.length), i32(0x80));
  body.store(tail.plus(padded.minus(whole)).minus(LENGTH_BYTES), length.widen().shiftLeft(3n));
  const state = INITIAL_STATE.map((word) => body.variable(i32(word)));
  const blockAt = (offset: I32): I32 =>
    body.variable(select<I32>(offset.isBelow(whole), address, tail.minus(whole)).plus(offset));
  body.each(0, padded, (offset) => addBlock(body, state, blockAt(offset)), BLOCK_BYTES);
  return state;
}

const ROUTINE = new Routine<[chunk: number, shift: number, count: number, constants: number, out: number]>(
  'md5',
  (body, chunk, shift, count, constants, out) => {
    const [hexPairs, tail] = [0, 1].map((index) => readConstant(body, constants, index).address);
    body.each(0, count, (row) => {
      const { address, length } = readStagedText(body, chunk, shift, row);
      const state = digestOf(body, { address, length: body.variable(length.max(0)) }, tail!);
      const hex = body.variable(out.item(row, HEX_BYTES));
      // Each store writes two bytes too many, which the next one replaces.
      for (let at = 0; at < HEX_BYTES / 2; at++) {
        const byte = state[at >> 2]!.shiftRight(8 * (at & 3)).and(0xff);
        body.store(hex, hexPairs!.item(byte, 2).load32(), 2 * at);
      }
    });
    return count;
  },
);

export function md5OnVector(texts: Utf8Vector): Utf8Vector {
  const digests = allocateRanges(new Uint8Array(HEX_BYTES * texts.length), texts.length);
  eachChunk(texts, [HEX_PAIRS, TAIL], (heap, { chunk, shift, count }, from, constants) => {
    const out = heap.allocate(HEX_BYTES * (CHUNK_ROWS + 1));
    heap.run(ROUTINE, chunk, shift, count, constants, out.address);
    digests.bytes.set(heap.bytes.subarray(out.address, out.address + HEX_BYTES * count), HEX_BYTES * from);
    heap.free(out);
  });
  for (let row = 0; row < texts.length; row++) {
    digests.starts[row] = HEX_BYTES * row;
    digests.ends[row] = texts.ends[row]! < texts.starts[row]! ? NULL_END : HEX_BYTES * (row + 1);
  }
  return utf8Vector(digests, true);
}

// Prints integers and decimals in WebAssembly, eight digits at a time.
import { allocateRanges, type ByteRanges, NULL_END } from '../../columns/byte-ranges.ts';
import { memoized } from '../../types/memoized.ts';
import { bulkHeap } from '../../wasm/heap.ts';
import { type Body, Routine, type Variable } from '../../wasm/routine.ts';
import { type I32, i32, type I64, i64, select } from '../../wasm/values.ts';

const [MINUS, POINT] = [0x2d, 0x2e];
const ZEROS = 0x3030303030303030n;
const GROUP = 100_000_000n;
/** No 64-bit integer reaches the next power of ten. */
const MOST_DIGITS = 19;
const POWERS = new Int32Array(
  BigUint64Array.from({ length: MOST_DIGITS + 1 }, (_, at) => 10n ** BigInt(at)).buffer,
);
/** Digits are written in whole groups, which reach this far before a number's start. */
const MARGIN = 32;
/** In place of a scale. */
export const NOT_PRINTED = 0xff;

const READERS = {
  int32: (values: I32, row: I32): I64 => values.item(row, 4).load32().widen(),
  'whole double': (values: I32, row: I32): I64 => values.item(row, 8).loadWholeDouble(),
  int64: (values: I32, row: I32): I64 => values.item(row, 8).load64(),
};

/**
 * Takes the last eight digits off a number, and gives them as bytes, the first lowest. Each step halves every part of
 * the word at once; a product and a shift stand for a division.
 */
function takeGroup(body: Body, number: Variable<I64>): I64 {
  const rest = body.variable(number.dividedBy(GROUP));
  const word = body.variable(number.minus(rest.times(GROUP)));
  body.set(number, rest);
  const halve = (quotients: I64, divisor: bigint, bits: bigint): void => {
    const high = body.variable(quotients);
    body.set(word, high.or(word.minus(high.times(divisor)).shiftLeft(bits)));
  };
  halve(word.times(109_951_163n).shiftRight(40n), 10_000n, 32n);
  halve(word.times(10_486n).shiftRight(20n).and(0x7f_0000_007fn), 100n, 16n);
  halve(word.times(103n).shiftRight(10n).and(0x000f_000f_000f_000fn), 10n, 8n);
  return word;
}

/** Prints a number backward from `at`, which it moves to the number's start. */
function printNumber(body: Body, at: Variable<I32>, value: I64, scale: I32, powers: I32): void {
  const isNegative = body.variable(value.isBelow(0n));
  const whole = body.variable(select<I64>(isNegative, i64(0n).minus(value), value));
  body.when(scale, () => {
    const unit = body.variable(powers.item(scale.min(MOST_DIGITS), 8).load64());
    const fraction = body.variable(whole);
    body.set(whole, whole.dividedBy(unit));
    body.set(fraction, fraction.minus(whole.times(unit)));
    body.each(
      0,
      scale,
      (done) => body.store(at.minus(done).minus(8), takeGroup(body, fraction).or(ZEROS)),
      8,
    );
    body.set(at, at.minus(scale).minus(1));
    body.storeByte(at, POINT);
  });
  const digits = body.variable(i64(0n));
  body.loop((isDone) => {
    body.set(digits, takeGroup(body, whole));
    body.set(at, at.minus(8));
    body.store(at, digits.or(ZEROS));
    isDone(whole.equals(0n));
  });
  // The zeros in front go, but never the last digit.
  body.set(
    at,
    at.plus(
      digits
        .or(1n << 56n)
        .trailingZeros()
        .lowHalf()
        .shiftRight(3),
    ),
  );
  body.storeByte(at.minus(1), MINUS);
  body.set(at, at.minus(isNegative));
}

type Parts = [
  powers: number,
  values: number,
  scales: number,
  starts: number,
  ends: number,
  end: number,
  count: number,
];

/** Prints the last row first, so that all lie end to end before `end`. Returns where they start. */
const printRoutines = memoized(
  (form) =>
    new Routine<Parts>('printDigits', (body, powers, values, scales, starts, ends, end, count) => {
      const at = body.variable(end);
      body.each(0, count, (done) => {
        const row = body.variable(count.minus(done).minus(1));
        const scale = body.variable(scales.plus(row).loadByte());
        body.store(ends.item(row, 4), at);
        body.when(scale.differsFrom(NOT_PRINTED), () =>
          printNumber(
            body,
            at,
            body.variable(READERS[form as keyof typeof READERS](values, row)),
            scale,
            powers,
          ),
        );
        body.store(starts.item(row, 4), at);
      });
      body.each(0, count, (row) => {
        const [start, rowEnd] = [starts, ends].map((places) =>
          body.variable(places.item(row, 4).load32().minus(at)),
        );
        body.store(starts.item(row, 4), start!);
        body.store(ends.item(row, 4), select<I32>(rowEnd!.equals(start!), i32(NULL_END), rowEnd!));
      });
      return at;
    }),
);

/** Each value times 10^-scale, with all the digits of its scale. A row that is `NOT_PRINTED` is NULL. */
export function printDigits(
  form: keyof typeof READERS,
  values: Int32Array | Float64Array,
  scales: Uint8Array,
  mostScale: number,
): ByteRanges {
  const { length } = scales;
  const room = 3 + Math.max(mostScale, form === 'int32' ? 10 : MOST_DIGITS);
  const heap = bulkHeap();
  const block = heap.allocateAtLeast(POWERS.byteLength + values.byteLength + (9 + room) * length + MARGIN);
  const valuesAt = block.address + POWERS.byteLength;
  const starts = valuesAt + values.byteLength;
  const [ends, scalesAt] = [starts + 4 * length, starts + 8 * length];
  const end = scalesAt + (1 + room) * length + MARGIN;
  heap.write(block.address, POWERS, 0, POWERS.length);
  heap.write(valuesAt, values, 0, values.length);
  heap.write(scalesAt, scales, 0, length);
  const start = heap.run(printRoutines(form), block.address, valuesAt, scalesAt, starts, ends, end, length);
  const printed = allocateRanges(heap.bytes.slice(start, end), length);
  heap.read(starts, length, printed.starts, 0);
  heap.read(ends, length, printed.ends, 0);
  heap.free(block);
  return printed;
}

import { NULL_END } from '../../columns/byte-ranges.ts';
import { Utf8Text } from '../../columns/utf8-text.ts';
import {
  boxedVector,
  int64Vector,
  type Numbers,
  type NumbersConstructor,
  numericVector,
  storageFor,
  valuesOf,
  type Vector,
  vectorOf,
} from '../../columns/vector.ts';
import { numbersOfWords } from '../../columns/words.ts';
import { callsFunction, columnsIn, type Expression } from '../../plan/expression.ts';
import { MAX_TEXT_LENGTH, outOfMemory, textTooLong } from '../../types/too-large.ts';
import { type HiveType, isText } from '../../types/type.ts';
import { emitByteCall } from '../emit/bytes.ts';
import { type Emitter, type Operand, valueOrNull } from '../emit/operand.ts';
import type { Source } from '../source.ts';
import type { Template } from './template.ts';

const MAX_BATCH_CHARACTERS = 500_000_000;

function refuseText(length: number): never {
  throw length > MAX_TEXT_LENGTH
    ? textTooLong()
    : outOfMemory('The texts that it makes are too large together.');
}

/** Emits a check of the size of a batch's texts. The memory budget is checked only between batches: too late. */
function emitTextGuard(source: Source, { value, isNull }: Operand): void {
  const total = source.variable('0', 'kernel');
  const isTooLong = `${value}.length > ${MAX_TEXT_LENGTH} || (${total} += ${value}.length) > ${MAX_BATCH_CHARACTERS}`;
  source.line(`if (!${isNull} && (${isTooLong})) ${source.rareCallee(refuseText)}(${value}.length);`);
}

function finishNumbers(
  type: HiveType,
  numbers: Numbers,
  nulls: Uint8Array | null,
  wide: bigint[] | null,
): Vector {
  const narrow = numericVector(numbers, nulls);
  return wide
    ? vectorOf(
        type,
        valuesOf(narrow).map((value, row) => wide[row] ?? value),
      )
    : narrow;
}

function finishInt64(words: Int32Array, nulls: Uint8Array | null): Vector {
  const numbers = numbersOfWords(words);
  return numbers ? numericVector(numbers, nulls) : int64Vector(words, nulls);
}

const EACH_ROW = 'for (let i = 0; i < length; i++) {';
const SET_NULL = '(nulls ??= new Uint8Array(length))[i] = 1;';

function emitNumbers(emitter: Emitter, expression: Expression, Storage: NumbersConstructor): void {
  const { source } = emitter;
  source.line(`const out = new ${Storage.name}(length); let nulls = null, wide = null; ${EACH_ROW}`);
  const { value, isNull, wide } = emitter.emit(expression);
  source.line(`if (${isNull}) ${SET_NULL}`);
  if (wide) source.line(`else if (typeof ${value} === 'bigint') (wide ??= new Array(length))[i] = ${value};`);
  source.line(`else out[i] = ${Storage === Uint8Array ? `${value} | 0` : value}; }`);
  source.line(
    `return ${source.constant(finishNumbers)}(${source.constant(expression.type)}, out, nulls, wide);`,
  );
}

function emitInt64s(emitter: Emitter, expression: Expression): void {
  const { source } = emitter;
  source.line(`const out = new BigInt64Array(length); let nulls = null; ${EACH_ROW}`);
  const { value, isNull } = emitter.emitInt64(expression);
  source.line(`if (${isNull}) ${SET_NULL} else out[i] = ${value}; }`);
  source.line(`return ${source.constant(finishInt64)}(new Int32Array(out.buffer), nulls);`);
}

function emitBytes(emitter: Emitter, expression: Expression): void {
  const { source } = emitter;
  source.line(`const all = ${source.constant(new Utf8Text())}; let kept = 0;`);
  source.line(`const starts = new Int32Array(length), ends = new Int32Array(length); ${EACH_ROW}`);
  const text =
    expression.kind === 'call' ? emitByteCall(emitter, expression, 'all') : emitter.emitBytes(expression);
  emitTextGuard(source, text);
  source.line(
    `starts[i] = kept; ends[i] = ${text.isNull} ? ${NULL_END} : (kept = all.keep(${text.value})); }`,
  );
  source.line('return all.takeKept(starts, ends);');
}

function emitValues(emitter: Emitter, expression: Expression): void {
  const { source } = emitter;
  source.line(`const out = new Array(length); ${EACH_ROW}`);
  const operand = emitter.emit(expression);
  if (isText(expression.type) && callsFunction(expression)) emitTextGuard(source, operand);
  source.line(`out[i] = ${valueOrNull(operand)}; }`);
  source.line(`return ${source.constant(boxedVector)}(out);`);
}

/** Whether an expression joins numbers or several columns into text, which is faster to build as bytes. */
function buildsText(expression: Expression): boolean {
  if (expression.kind !== 'call' || !expression.onBytes || !isText(expression.type)) return false;
  const [first, second] = columnsIn([expression]).values();
  return second !== undefined || (first !== undefined && !isText(first.type));
}

/** A kernel that returns the expression's value for every row. */
export function vectorTemplate(expression: Expression): Template {
  const Storage = storageFor(expression.type);
  return (emitter) => {
    if (emitter.isBytes(expression) || buildsText(expression)) emitBytes(emitter, expression);
    else if (emitter.isInt64(expression)) emitInt64s(emitter, expression);
    else if (Storage) emitNumbers(emitter, expression, Storage);
    else emitValues(emitter, expression);
  };
}

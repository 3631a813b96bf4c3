import {
  boxedVector,
  type Numbers,
  numericVector,
  storageFor,
  valuesOf,
  type Vector,
} from '../../columns/vector.ts';
import { callsFunction, type Expression } from '../../plan/expression.ts';
import { MAX_TEXT_LENGTH, outOfMemory, textTooLong } from '../../types/too-large.ts';
import { isText } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Operand, valueOrNull } from '../emit/operand.ts';
import type { Source } from '../source.ts';
import type { Template } from './template.ts';

const MAX_BATCH_CHARACTERS = 500_000_000;

function refuseText(length: number): never {
  throw length > MAX_TEXT_LENGTH
    ? textTooLong()
    : outOfMemory('The texts that it makes are too large together.');
}

/** Operators count memory between batches, which is too late if the texts of one batch are huge. */
function emitTextGuard(source: Source, { value, isNull }: Operand): void {
  const total = source.variable('0', 'kernel');
  const isTooLong = `${value}.length > ${MAX_TEXT_LENGTH} || (${total} += ${value}.length) > ${MAX_BATCH_CHARACTERS}`;
  source.line(`if (!${isNull} && (${isTooLong})) ${source.rareCallee(refuseText)}(${value}.length);`);
}

function finishNumbers(numbers: Numbers, nulls: Uint8Array | null, wide: [number, bigint][] | null): Vector {
  if (!wide) return numericVector(numbers, nulls);
  const values = valuesOf(numericVector(numbers, nulls)) as Value[];
  for (const [row, value] of wide) values[row] = value;
  return boxedVector(values);
}

/** A kernel that returns the expression's value for every row. */
export function vectorTemplate(expression: Expression): Template {
  const Storage = storageFor(expression.type);
  return (emitter) => {
    const { source } = emitter;
    source.line(`const out = new ${Storage?.name ?? 'Array'}(length);`);
    if (Storage) source.line('let nulls = null, wide = null;');
    source.line('for (let i = 0; i < length; i++) {');
    const operand = emitter.emit(expression);
    if (!Storage) {
      if (isText(expression.type) && callsFunction(expression)) emitTextGuard(source, operand);
      source.line(`out[i] = ${valueOrNull(operand)}; }`);
      source.line(`return ${source.constant(boxedVector)}(out);`);
      return;
    }
    const { value, isNull } = operand;
    source.line(`if (${isNull}) (nulls ??= new Uint8Array(length))[i] = 1;`);
    if (operand.wide)
      source.line(`else if (typeof ${value} === 'bigint') (wide ??= []).push([i, ${value}]);`);
    source.line(`else out[i] = ${Storage === Uint8Array ? `${value} | 0` : value}; }`);
    source.line(`return ${source.constant(finishNumbers)}(out, nulls, wide);`);
  };
}

import { executionError } from '../types/error.ts';
import { exactOf } from '../types/exact.ts';
import { BIGINT } from '../types/type.ts';
import type { Exact } from '../types/value.ts';
import { scalar } from './define.ts';
import { ArgumentError, type RowNumbering, type ScalarFunction } from './definition.ts';
import { constant, integer, optional, WRONG_ARGUMENTS, WRONG_COUNT } from './parameters.ts';

/** A key's 64 bits hold the write, then the task, which is always 0 here, then the row. */
function nextKey(numbering: RowNumbering | undefined, writeBits: number, taskBits: number): Exact {
  if (!numbering) {
    throw executionError('Could not obtain Write ID for the surrogate_key function', {
      explanation: 'It numbers rows as they go into a table. In a query, use row_number() OVER ().',
    });
  }
  const [{ writeId }, row, rowBits] = [numbering, numbering.nextRow++, 64 - writeBits - taskBits];
  if (writeId >= 2 ** writeBits)
    throw executionError(`Write ID is out of range (${writeBits} bits) in surrogate_key`);
  if (row >= 2 ** rowBits) throw executionError(`Row ID is out of range (${rowBits} bits) in surrogate_key`);
  return exactOf(BigInt.asIntN(64, (BigInt(writeId) << BigInt(64 - writeBits)) + BigInt(row)));
}

const definition = scalar({
  usage: 'surrogate_key([write_bits, task_bits])',
  description:
    'A BIGINT that no other row of the table has, for the DEFAULT of a column. The keys of one INSERT follow each other. From Hive 4.',
  example: ['', ''],
  takes: [optional(constant(integer)), optional(constant(integer))],
  bind(args, { rowNumbering }) {
    if (args.length === 1) throw new ArgumentError(WRONG_COUNT, 'It takes no argument or two');
    const [writeBits = 24, taskBits = 16] = args.map((argument) => Number(argument.constant));
    if (writeBits < 1 || taskBits < 1 || writeBits + taskBits > 63)
      throw new ArgumentError(WRONG_ARGUMENTS, 'Each needs at least 1 bit, and both together at most 63');
    const numbering = rowNumbering?.();
    return { returns: BIGINT, volatile: true, body: () => nextKey(numbering, writeBits, taskBits) };
  },
});

/** No SELECT can call it, so its example is a statement of another kind. */
export const surrogateKey: ScalarFunction = {
  ...definition,
  example: { query: 'CREATE TABLE keepers (id BIGINT DEFAULT surrogate_key(), name STRING)', result: '' },
};

import { Batch, vectorOf } from '../../engine/batches.ts';
import { HiveError } from '../../engine/errors.ts';
import {
  decodeBase64,
  type Field,
  parserFor,
  type PrimitiveType,
  typeName,
  type Value,
} from '../../engine/values.ts';
import type { Page, PageCell } from './hive-server.ts';
import { rowCountOf } from './pages.ts';

/** A page as the engine's values, for sorting, charts and exports. */
export function batchOf(page: Page, fields: readonly Field[]): Batch {
  const vectors = fields.map((field, column) => {
    const read = cellReader(field);
    return vectorOf(
      field.type,
      page[column]!.map((cell) => (cell === null ? null : read(cell))),
    );
  });
  return new Batch(rowCountOf(page), vectors);
}

function cellReader({ name, type }: Field): (cell: PageCell) => Value {
  if (type.kind === 'double') return Number;
  if (type.kind === 'float') return (cell) => Math.fround(Number(cell));
  if (type.kind === 'binary') return (cell) => decodeBase64(cell as string);
  const parse = parserFor(type as PrimitiveType);
  const refuse = (text: string): never => {
    throw new HiveError(`Skep cannot read ${text} in ${name} as ${typeName(type)}`, {
      explanation: 'Cast the column to STRING in the query.',
    });
  };
  return (cell) => (typeof cell === 'string' ? (parse(cell) ?? refuse(cell)) : cell);
}

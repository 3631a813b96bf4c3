import { Batch } from '../../engine/columns/batch.ts';
import { vectorOf } from '../../engine/columns/vector.ts';
import { decodeBase64 } from '../../engine/types/bytes.ts';
import { HiveError } from '../../engine/types/error.ts';
import { parserFor } from '../../engine/types/parse.ts';
import { type Field, type PrimitiveType, typeName } from '../../engine/types/type.ts';
import type { Value } from '../../engine/types/value.ts';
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

import type { ReadOptions } from '../connection/imports.ts';
import { Batch, valuesOf, type Vector, vectorOf } from '../engine/batches.ts';
import { jsonPrinter, loadFormat, STORAGE_FORMATS } from '../engine/file-formats.ts';
import {
  type Field,
  type HiveType,
  isPrimitive,
  plainPrinterFor,
  type PrimitiveType,
  STRING,
} from '../engine/values.ts';
import { editedType, misfit, namedColumns, type Survey } from './draft.ts';
import { Findings } from './findings.ts';
import { refusal } from './refusal.ts';
import type { Input } from './sources/input.ts';
import { fileSourceOf } from './sources/open.ts';
import { storableType } from './storable-type.ts';
import { converterFor } from './values/convert.ts';

/** By way of text, so that a value that would change is refused as it is in a text file. */
function retyped(vector: Vector, from: HiveType, to: Field, firstRow: number): Vector {
  const print = isPrimitive(from) ? plainPrinterFor(from) : jsonPrinter(from);
  const convert = converterFor(to.type as PrimitiveType, {
    mark: '.',
    order: 'ymd',
    trim: false,
    keepsEmptyText: true,
  });
  const values = valuesOf(vector).map((value, row) => {
    const converted = value === null ? null : convert(print(value));
    if (converted === undefined) throw misfit(to, print(value), `row ${firstRow + row + 1}`);
    return converted;
  });
  return vectorOf(to.type, values);
}

/** A file that declares its own columns: Parquet, ORC or Avro. */
export async function surveySchema(input: Input, options: ReadOptions): Promise<Survey> {
  const format = await loadFormat(STORAGE_FORMATS.get(options.format!.toUpperCase())!);
  const reader = await format.openAsStated!(fileSourceOf(input));
  const { columns } = reader;
  if (columns.length === 0) throw refusal('the file has no columns');
  // A column that no type of Hive's holds is kept as JSON text.
  const storable = columns.map(({ type }) => storableType(type));
  let rowCount = 0;
  for (let split = 0; split < reader.splitCount; split++) {
    await input.checkpoint({ done: split, total: reader.splitCount });
    rowCount += (await reader.read(split, [])).length;
  }
  return {
    rowCount,
    draft(_, edits) {
      const fields = namedColumns(
        columns.map(({ name }) => name),
        edits,
      ).map((named, at) => {
        const type = storable[at] ?? STRING;
        return { ...named, type: editedType(edits[at]?.type, type) ?? type };
      });
      async function* batches({ watch }: Pick<Input, 'watch'>): AsyncGenerator<Batch, undefined> {
        for (let split = 0, firstRow = 0; split < reader.splitCount; split++) {
          watch?.onProgress?.({ done: split, total: reader.splitCount });
          const { length, vectors } = await reader.read(split, [...columns.keys()]);
          const stored = vectors.map((vector, at) => {
            const { type } = columns[at]!;
            return fields[at]!.type === storable[at] ? vector : retyped(vector, type, fields[at]!, firstRow);
          });
          firstRow += length;
          if (length > 0) yield new Batch(length, stored);
        }
      }
      const firstBatch = async (): Promise<Batch | undefined> => (await batches({}).next()).value;
      return { fields, findings: new Findings(options), batches, firstBatch };
    },
  };
}

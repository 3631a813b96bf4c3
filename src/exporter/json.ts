import type { FieldEncoder } from '../engine/file-formats.ts';
import { encodeUtf8, type HiveType, isDateOrTimestamp, isFloating, isNumeric } from '../engine/values.ts';
import { exactJsonPrinter, fillTemplate, plainEncoder, printingEncoder, surround } from './cells.ts';
import { uniqueNames } from './columns.ts';
import type { Exporter } from './exporter.ts';

function encoderFor(type: HiveType): FieldEncoder {
  const general = printingEncoder(exactJsonPrinter(type));
  const isTime = isDateOrTimestamp(type);
  if (!isTime && !isNumeric(type)) return general;
  const plain = plainEncoder(type);
  if (isTime) return (vector) => surround('"', plain(vector), '"');
  if (!isFloating(type)) return plain;
  // JSON has no NaN or Infinity, so they go in quotes.
  return (vector) =>
    (vector.kind === 'numeric' && vector.values.every(Number.isFinite) ? plain : general)(vector);
}

/** An array of objects, one on each line. Numbers keep all their digits. */
export const exportJson: Exporter = async (fields, { sink }) => {
  const names = uniqueNames(fields.map(({ name }) => name));
  const labels = names.map((name, at) => `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`);
  const encoders = fields.map(({ type }) => encoderFor(type));
  let gap = '\n';
  await sink(encodeUtf8('['));
  return {
    async write(batch) {
      if (batch.length === 0) return;
      const pieces = encoders.flatMap((encode, at) => [labels[at]!, encode(batch.column(at))]);
      const { bytes } = fillTemplate([...pieces, '},'], batch.length, 'null');
      await sink(encodeUtf8(gap));
      // Only the next batch shows whether the last row needs its comma.
      gap = ',\n';
      await sink(bytes.subarray(0, -gap.length));
    },
    close: () => sink(encodeUtf8('\n]\n')),
  };
};

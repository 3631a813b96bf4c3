import { reportingDamage } from '../binary/damage.ts';
import { groupingWriter } from '../binary/grouping-writer.ts';
import type { Format } from '../format.ts';
import { binaryCells } from '../lazy-binary/codecs.ts';
import type { CellCodec } from './cell-codec.ts';
import { openRcFile } from './reader.ts';
import { textCells } from './text-cells.ts';
import { rcFileEncoder } from './writer.ts';

const CELL_CODECS = new Map<string, CellCodec>([
  ['binary-columnar', binaryCells],
  ['columnar', textCells],
]);

/** Nothing for a SerDe that is not columnar. */
export function rcFileFormat(serde: string): Format | undefined {
  const codec = CELL_CODECS.get(serde);
  if (!codec) return undefined;
  return reportingDamage('RCFile', {
    open: (file, layout) => openRcFile(file, layout, codec),
    createWriter: (layout, sink) => groupingWriter(layout, sink, rcFileEncoder(layout, codec)),
  });
}

import type { Batch } from '../../columns/batch.ts';
import { concatenateBatches } from '../../columns/concatenate.ts';
import { estimateBytes } from '../../columns/size.ts';
import { type ByteSink, type EncodedPart, type FileLayout, type FileWriter, UNQUEUED } from '../format.ts';

const GROUP_ROWS = 2 ** 17;
/** A group is encoded and compressed without a pause, so this bounds how long Stop waits. */
const GROUP_BYTES = 2 * 2 ** 20;

/** A file as a header, groups of rows that are encoded one at a time, and a footer. */
export interface GroupEncoder<About = unknown> {
  readonly header: Uint8Array;
  group(rows: Batch): EncodedPart<About>;
  /** Notes for the footer where a group lies. Another encoder may have made it. */
  place?(about: About, offset: number): void;
  footer?(offset: number): Uint8Array;
}

/** Gathers batches into groups that are large enough to compress well, and small enough to be one split. */
export function groupingWriter(
  layout: FileLayout,
  sink: ByteSink,
  encoder: GroupEncoder,
  queue = UNQUEUED,
): FileWriter {
  const types = layout.columns.map((column) => column.type);
  let pending: Batch[] = [];
  let [rows, bytes, offset] = [0, 0, 0];

  const emit = (part: Uint8Array): Promise<void> => {
    offset += part.length;
    return sink(part);
  };
  const append = ({ bytes: group, about }: EncodedPart): Promise<void> => {
    encoder.place?.(about, offset);
    return emit(group);
  };
  const endGroup = async (): Promise<void> => {
    if (offset === 0) await emit(encoder.header);
    if (rows === 0) return;
    const group = concatenateBatches(types, pending);
    [pending, rows, bytes] = [[], 0, 0];
    await queue.add(group, (all) => encoder.group(all), append);
  };
  const flush = (): Promise<void> => endGroup().then(() => queue.drain());

  return {
    async write(batch) {
      const total = batch.columns().reduce((sum, vector) => sum + estimateBytes(vector), 1);
      const fitting = Math.ceil((batch.length * GROUP_BYTES) / total);
      for (const part of batch.split(Math.min(GROUP_ROWS, fitting))) {
        pending.push(part);
        rows += part.length;
        bytes += (total * part.length) / batch.length;
        if (rows >= GROUP_ROWS || bytes >= GROUP_BYTES) await endGroup();
      }
    },
    flush,
    async close() {
      await flush();
      if (encoder.footer) await emit(encoder.footer(offset));
    },
  };
}

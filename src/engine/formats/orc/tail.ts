import type { Field } from '../../types/type.ts';
import { ensure, Unreadable } from '../binary/damage.ts';
import type { Transform } from '../codecs/codec.ts';
import type { FileSource } from '../format.ts';
import { CHUNK_BYTES, loadStreamDecompressor } from './compression.ts';
import { CALENDAR, ENCRYPTION, FOOTER, POSTSCRIPT, STRIPE } from './messages.ts';
import { Message } from './protobuf.ts';
import { decodeTypes, type OrcColumn } from './schema.ts';

const MAX_POSTSCRIPT_BYTES = 255;
/** A file of a transactional table wraps each row in an event. */
const ACID_FIELDS = 'operation,originalTransaction,bucket,rowId,currentTransaction,row';

/** What the end of a file says of the whole. */
export interface Tail {
  readonly decompress: Transform;
  readonly julian: boolean;
  readonly namesCalendar: boolean;
  /** Tells which of its known faults the writer had. */
  readonly writerVersion: number;
  /** Where the statistics of the stripes start and end. */
  readonly metadataPlace: readonly [number, number];
  /** The draft of ORC 2 keeps decimals of up to 18 digits as plain integers. */
  readonly hasIntegerDecimals: boolean;
  /** The numbers of the encrypted columns. In their place, a file holds only masked values. */
  readonly encrypted: readonly number[];
  readonly stripes: readonly Message[];
  /** The struct of an event, in a file of a transactional table. */
  readonly event?: OrcColumn;
  /** The struct of the table's columns. Absent if the rows are not structs, and so have just one column. */
  readonly row?: OrcColumn;
  readonly columns: readonly OrcColumn[];
  readonly fields: readonly Field[];
}

function rowsOf(root: OrcColumn): Pick<Tail, 'event' | 'row' | 'columns' | 'fields'> {
  if (root.type.kind !== 'struct') return { columns: [root], fields: [{ name: '_col0', type: root.type }] };
  const isEvent = root.type.fields.map(({ name }) => name).join() === ACID_FIELDS;
  if (isEvent) return { ...rowsOf(root.children.at(-1)!), event: root };
  return { row: root, columns: root.children, fields: root.type.fields };
}

/** A file ends with its footer, a postscript that is never compressed, and a byte for the postscript's length. */
export async function readTail(file: FileSource): Promise<Tail> {
  const last = await file.read(Math.max(0, file.size - MAX_POSTSCRIPT_BYTES - 1), file.size);
  const length = last.at(-1)!;
  const postscript = new Message(last.subarray(-1 - length, -1));
  ensure(postscript.number(POSTSCRIPT.footerLength) > 0, 'it has no postscript');
  const version = postscript.numbers(POSTSCRIPT.version);
  if (version[0]! > 1)
    throw new Unreadable(`it has version ${version.join('.')} of the format, which Skep does not know`);
  const decompress = await loadStreamDecompressor(
    postscript.number(POSTSCRIPT.compression),
    postscript.number(POSTSCRIPT.compressionBlockSize) || CHUNK_BYTES,
  );
  const end = file.size - 1 - length;
  const footerStart = end - postscript.number(POSTSCRIPT.footerLength);
  const footer = new Message(decompress(await file.read(footerStart, end)));

  const stripes = footer.messages(FOOTER.stripes);
  const rows = stripes.reduce((sum, stripe) => sum + stripe.number(STRIPE.numberOfRows), 0);
  ensure(rows === footer.number(FOOTER.numberOfRows, rows), 'its stripes do not add up to its rows');
  return {
    ...rowsOf(decodeTypes(footer.messages(FOOTER.types))),
    decompress,
    stripes,
    julian: footer.number(FOOTER.calendar) === CALENDAR.julianGregorian,
    namesCalendar: footer.number(FOOTER.calendar) > 0,
    writerVersion: postscript.number(POSTSCRIPT.writerVersion),
    metadataPlace: [footerStart - postscript.number(POSTSCRIPT.metadataLength), footerStart],
    hasIntegerDecimals: version[0] === 1,
    encrypted: footer
      .messages(FOOTER.encryption)
      .flatMap((encryption) => encryption.messages(ENCRYPTION.variants))
      .map((variant) => variant.number(ENCRYPTION.variantRoot)),
  };
}

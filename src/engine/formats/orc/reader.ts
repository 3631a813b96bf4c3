import { constantVector, type Vector } from '../../columns/vector.ts';
import type { Field } from '../../types/type.ts';
import type { Transform } from '../codecs/codec.ts';
import { checkedCount, ensure } from '../binary/damage.ts';
import { convertVector, type Matching, matchFields } from '../binary/evolution.ts';
import { missingColumns } from '../binary/missing-columns.ts';
import type { FileLayout, FileReader, FileSource } from '../format.ts';
import { CHUNK_BYTES, loadStreamDecompressor } from './compression.ts';
import { decodeColumn, decodePresence } from './decode-column.ts';
import { CALENDAR, FOOTER, POSTSCRIPT, STRIPE } from './messages.ts';
import { Message } from './protobuf.ts';
import { decodeTypes, type OrcColumn } from './schema.ts';
import { openStripe } from './stripe.ts';

const MAX_POSTSCRIPT_BYTES = 255;
/** A file of a transactional table wraps each row in an event. */
const ACID_FIELDS = 'operation,originalTransaction,bucket,rowId,currentTransaction,row';

interface Tail {
  readonly decompress: Transform;
  readonly julian: boolean;
  readonly stripes: readonly Message[];
  /** The struct of the table's columns. */
  readonly row: OrcColumn;
  readonly fields: readonly Field[];
}

/** A file ends with its footer, a postscript that is never compressed, and a byte for the postscript's length. */
export async function readTail(file: FileSource): Promise<Tail> {
  const last = await file.read(Math.max(0, file.size - MAX_POSTSCRIPT_BYTES - 1), file.size);
  const length = last.at(-1)!;
  const postscript = new Message(last.subarray(-1 - length, -1));
  ensure(postscript.number(POSTSCRIPT.footerLength) > 0, 'it has no postscript');
  const decompress = await loadStreamDecompressor(
    postscript.number(POSTSCRIPT.compression),
    postscript.number(POSTSCRIPT.compressionBlockSize) || CHUNK_BYTES,
  );
  const end = file.size - 1 - length;
  const footer = new Message(
    decompress(await file.read(end - postscript.number(POSTSCRIPT.footerLength), end)),
  );

  const stripes = footer.messages(FOOTER.stripes);
  const rows = stripes.reduce((sum, stripe) => sum + stripe.number(STRIPE.numberOfRows), 0);
  ensure(rows === footer.number(FOOTER.numberOfRows), 'its stripes do not add up to its rows');
  const root = decodeTypes(footer.messages(FOOTER.types));
  const wrapped =
    root.type.kind === 'struct' && root.type.fields.map(({ name }) => name).join() === ACID_FIELDS;
  const row = wrapped ? root.children.at(-1)! : root;
  ensure(row.type.kind === 'struct', 'its rows are not structs');
  const julian = footer.number(FOOTER.calendar) === CALENDAR.julianGregorian;
  return { decompress, julian, stripes, row, fields: row.type.fields };
}

/** Before Hive 2, a file's columns were named `_col0`, `_col1` and so on. */
function matchingFor(fields: readonly Field[], { properties }: FileLayout): Matching {
  const forced = properties.get('orc.force.positional.evolution')?.toLowerCase() === 'true';
  return forced || fields.every(({ name }) => /^_col\d+$/.test(name)) ? 'position' : 'name';
}

export async function openOrc(file: FileSource, layout: FileLayout): Promise<FileReader> {
  const tail = await readTail(file);
  const { stripes, row, fields } = tail;
  const matching = matchingFor(fields, layout);
  const places = matchFields(fields, layout.columns, matching);
  return {
    splitCount: stripes.length,
    async read(split, columns) {
      const stripe = stripes[split]!;
      const load = await openStripe(file, stripe, tail);
      // An event that deletes a row has none of its own.
      const length = decodePresence(await load(row), checkedCount(stripe.number(STRIPE.numberOfRows))).count;
      const readColumn = async (at: number): Promise<Vector> => {
        const { type } = layout.columns[at]!;
        const column = row.children[places[at]!];
        if (!column) return constantVector(type, null, length);
        return convertVector(await decodeColumn(load, column, length), column.type, type, matching);
      };
      const vectors = await Promise.all(columns.map(readColumn));
      return { length, vectors, findings: missingColumns(fields, places, columns, length) };
    },
  };
}

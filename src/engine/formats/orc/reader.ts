import { constantVector, type Vector, valuesOf } from '../../columns/vector.ts';
import type { Field } from '../../types/type.ts';
import { checkedCount } from '../binary/damage.ts';
import { convertVector, keepsValues, type Matching, matchFields } from '../binary/evolution.ts';
import { missingColumns } from '../binary/missing-columns.ts';
import { spread } from '../binary/presence.ts';
import type { FileLayout, FileReader, FileSource, RowEvents, StatedFile } from '../format.ts';
import { orcRetyping } from '../retyping.ts';
import { decodeColumn, decodePresence } from './decode-column.ts';
import { STRIPE } from './messages.ts';
import { openStripe } from './stripe.ts';
import { StripeBounds } from './stripe-bounds.ts';
import { readTail, type Tail } from './tail.ts';

/** Before Hive 2, a file's columns were named `_col0`, `_col1` and so on. */
function matchingFor(fields: readonly Field[], { properties }: FileLayout): Matching {
  const forced = properties.get('orc.force.positional.evolution')?.toLowerCase() === 'true';
  return forced || fields.every(({ name }) => /^_col\d+$/.test(name)) ? 'position' : 'name';
}

async function readEvents(file: FileSource, tail: Tail, split: number): Promise<RowEvents> {
  const stripe = tail.stripes[split]!;
  const load = await openStripe(file, stripe, tail);
  const count = checkedCount(stripe.number(STRIPE.numberOfRows));
  const readNumbers = async (at: number): Promise<number[]> =>
    valuesOf(await decodeColumn(load, tail.event!.children[at]!, count)).map(Number);
  return {
    operations: await readNumbers(0),
    originalTransactions: await readNumbers(1),
    buckets: await readNumbers(2),
    rowIds: await readNumbers(3),
    currentTransactions: await readNumbers(4),
    hasRow: decodePresence(await load(tail.event!.children.at(-1)!), count).present,
  };
}

function readerOf(file: FileSource, tail: Tail, wanted: readonly Field[], matching: Matching): FileReader {
  const { stripes, row, event, fields } = tail;
  const places = matchFields(fields, wanted, matching);
  const bounds = new StripeBounds(file, tail);
  return {
    splitCount: stripes.length,
    statistics: {
      rows: stripes.map((stripe) => stripe.number(STRIPE.numberOfRows)),
      async bounds(split, at) {
        const column = tail.columns[places[at]!];
        return column && keepsValues(column.type, wanted[at]!.type) ? bounds.of(split, column) : undefined;
      },
    },
    events: event && ((split) => readEvents(file, tail, split)),
    async read(split, columns) {
      const stripe = stripes[split]!;
      const load = await openStripe(file, stripe, tail);
      const stored = checkedCount(stripe.number(STRIPE.numberOfRows));
      const { present, count } = row
        ? decodePresence(await load(row), stored)
        : { present: null, count: stored };
      // An event that deletes a row has none of its own. Any other row that is absent is a row of NULLs.
      const length = event ? count : stored;
      const readColumn = async (at: number): Promise<Vector> => {
        const { type } = wanted[at]!;
        const column = tail.columns[places[at]!];
        if (!column) return constantVector(type, null, length);
        const values = convertVector(
          await decodeColumn(load, column, count),
          column.type,
          type,
          matching,
          orcRetyping,
        );
        return event ? values : spread({ values, present });
      };
      const vectors = await Promise.all(columns.map(readColumn));
      return { length, vectors, findings: missingColumns(fields, places, columns, length) };
    },
  };
}

export async function openOrc(file: FileSource, layout: FileLayout): Promise<FileReader> {
  const tail = await readTail(file);
  return readerOf(file, tail, layout.columns, matchingFor(tail.fields, layout));
}

export async function openOrcAsStated(file: FileSource): Promise<StatedFile> {
  const tail = await readTail(file);
  return { ...readerOf(file, tail, tail.fields, 'position'), columns: tail.fields };
}

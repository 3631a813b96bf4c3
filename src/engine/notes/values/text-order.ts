import type { TextOrdering } from '../../analyzer/facts.ts';
import type { AnalyzedQuery } from '../../analyzer/query.ts';
import { valuesOf } from '../../columns/vector.ts';
import { MISSING_VALUE } from '../../formats/sniffer/fields.ts';
import type { Plan, Scan } from '../../plan/plan.ts';
import { compareText } from '../../types/compare.ts';
import { type NoteContext, textAt } from '../context.ts';
import type { Note } from '../note.ts';
import { findOrigin, firstValues, scanAgain } from './column-samples.ts';

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;

/** A header that was read as data does not make a column one of words. */
const WORDS_ALLOWED = 2;

/** The type that holds every number in a scan's only column. Nothing if a CAST would lose a value, other than a header. */
async function typeForAll(scan: Scan, context: NoteContext): Promise<string | undefined> {
  let [needsDouble, longest, words] = [false, 0, 0];
  for await (const batch of scanAgain(scan, context)) {
    for (const value of valuesOf(batch.column(0)) as (string | null)[]) {
      if (!value || MISSING_VALUE.test(value)) continue;
      if (!NUMBER.test(value)) words++;
      else {
        // Only a DOUBLE may have spaces around it.
        needsDouble ||= /[.\s]/.test(value);
        longest = Math.max(longest, value.includes('.') ? value.indexOf('.') : value.length);
      }
    }
    if (words > WORDS_ALLOWED) return undefined;
  }
  return longest > (needsDouble ? 15 : 18) ? undefined : needsDouble ? 'DOUBLE' : 'BIGINT';
}

/** A note, if these values of the column are numbers whose order as text is not their order as numbers. */
async function textOrderNote(
  { span, limits }: TextOrdering,
  values: readonly string[],
  scan: Scan,
  context: NoteContext,
): Promise<Note | undefined> {
  const numbers: string[] = [];
  let words = 0;
  for (const value of values) {
    if (NUMBER.test(value)) numbers.push(value);
    else if (value !== '' && ++words > WORDS_ALLOWED) return undefined;
  }
  if (numbers.length <= words) return undefined;
  const sorted = [...numbers, ...limits].sort(compareText);
  const at = sorted.findIndex((value, i) => Number(value) > Number(sorted[i + 1]));
  if (at < 0) return undefined;
  const written = textAt(span, context);
  const type = await typeForAll(scan, context);
  const cast = `CAST(${written} AS ${type})`;
  const isPosition = /^\d+$/.test(written);
  return {
    cause: 'numbers-as-text',
    message: `${isPosition ? `Column ${written}` : written} holds numbers but is text, which is compared letter by letter: '${sorted[at]}' comes before '${sorted[at + 1]}'. CAST it to compare the numbers.`,
    span,
    fix: isPosition || !type ? undefined : { kind: 'edit', label: `Use ${cast}`, span, text: cast },
  };
}

/** Looks at the first values of each text column that a query ordered. It has just read them, so they are cached. */
export async function numbersAsTextNotes(
  query: AnalyzedQuery,
  ran: Plan,
  context: NoteContext,
): Promise<Note[]> {
  const notes: Note[] = [];
  const samples = new Map<number, string[]>();
  for (const ordering of query.textOrderings) {
    if (!ordering.limits.every((limit) => NUMBER.test(limit))) continue;
    const id = findOrigin(query.plan, ordering.column)?.source.column.id;
    const origin = id === undefined ? undefined : findOrigin(ran, id);
    if (!origin) continue;
    const { source } = origin;
    const scan = { ...origin.scan, columns: [source] };
    const values = samples.get(source.column.id) ?? (await firstValues<string>(scan, context));
    samples.set(source.column.id, values);
    const note = await textOrderNote(ordering, values, scan, context);
    if (note) notes.push(note);
  }
  return notes;
}

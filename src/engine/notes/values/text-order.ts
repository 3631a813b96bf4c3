import type { TextOrdering } from '../../analyzer/facts.ts';
import type { AnalyzedQuery } from '../../analyzer/query.ts';
import type { Plan } from '../../plan/plan.ts';
import { compareText } from '../../types/compare.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { findOrigin, firstValues } from './column-samples.ts';

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;

/** A header that was read as data does not make a column one of words. */
const WORDS_ALLOWED = 2;

/** A note, if these values of the column are numbers whose order as text is not their order as numbers. */
function textOrderNote(
  { span, limits }: TextOrdering,
  values: readonly string[],
  text: string,
): Note | undefined {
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
  const written = text.slice(span.start, span.end);
  const cast = `CAST(${written} AS ${numbers.some((number) => number.includes('.')) ? 'DOUBLE' : 'BIGINT'})`;
  const isPosition = /^\d+$/.test(written);
  return {
    cause: 'numbers-as-text',
    message: `${isPosition ? `Column ${written}` : written} holds numbers but is text, which is compared letter by letter: '${sorted[at]}' comes before '${sorted[at + 1]}'. CAST it to compare the numbers.`,
    span,
    fix: isPosition ? undefined : { kind: 'edit', label: `Use ${cast}`, span, text: cast },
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
    const { scan, source } = origin;
    const values =
      samples.get(source.column.id) ?? (await firstValues<string>({ ...scan, columns: [source] }, context));
    samples.set(source.column.id, values);
    const note = textOrderNote(ordering, values, context.text);
    if (note) notes.push(note);
  }
  return notes;
}

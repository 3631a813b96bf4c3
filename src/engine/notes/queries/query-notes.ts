import type { AnalysisFact } from '../../analyzer/facts.ts';
import { listNames } from '../../analyzer/suggestions.ts';
import type { Field } from '../../types/type.ts';
import { counted } from '../../types/wording.ts';
import { constantNotes } from '../constants/arguments.ts';
import type { NoteContext, NoteMakers } from '../context.ts';
import type { Note } from '../note.ts';
import { constantNumberNotes } from '../values/changed-values.ts';
import { constantGeometryNote } from '../values/unread-geometry.ts';
import {
  comparedAsDoubleNote,
  extremeAsDoubleNote,
  isRoundedWhole,
  losesDigitsAsDouble,
} from '../values/wide-numbers.ts';
import { aliasNotes } from './aliases.ts';
import { reversedRangeNote, surprisingConditionNote, whenNullNote } from './conditions.ts';
import { naturalJoinNote } from './natural-join.ts';
import { orderedSubqueryNote } from './ordered-subquery.ts';
import { undoneOuterJoinNote } from './outer-join.ts';

/** The classic slip: a partition column selected where it stands in the source, and not last. */
function crossedNamesNote({ selected, listed, span }: AnalysisFact & { kind: 'insert' }): Note | undefined {
  const isMisplaced = ({ name }: Field, at: number): boolean => {
    const home = listed.findIndex((field) => field.name === name);
    return home >= 0 && home !== at && selected[home]!.name !== name;
  };
  const at = selected.findIndex(isMisplaced);
  if (at < 0) return undefined;
  return {
    cause: 'columns-by-position',
    message: `INSERT fills columns by position, not by name: the selected ${selected[at]!.name} goes into ${listed[at]!.name}. The order is ${listNames(listed.map(({ name }) => name))}.`,
    span,
  };
}

export const QUERY_NOTES: NoteMakers<
  Exclude<AnalysisFact, { kind: 'not-in-hive-3' }>,
  Pick<NoteContext, 'text' | 'setting'>
> = {
  constant: constantNotes,
  folded: ({ expression }, context) => [
    ...constantNumberNotes(expression, context),
    constantGeometryNote(expression),
  ],
  'bigint-compared-as-double': ({ value }) =>
    losesDigitsAsDouble(value) ? comparedAsDoubleNote('A constant loses digits', value) : undefined,
  'extreme-as-double': ({ name, value }) =>
    isRoundedWhole(value) ? extremeAsDoubleNote('A constant loses digits', name, value) : undefined,
  call: ({ node }, context) => surprisingConditionNote(node, context),
  'reversed-range': ({ node }, context) => reversedRangeNote(node, context),
  case: ({ node }, context) => whenNullNote(node, context),
  join: ({ node, left, right }) => naturalJoinNote(node, left, right),
  select: ({ node, scope }, context) => [
    orderedSubqueryNote(node, context),
    ...aliasNotes(node, scope, context),
  ],
  where: ({ node, condition, scope }, context) => undoneOuterJoinNote(node, condition, scope, context),
  insert: crossedNamesNote,
  'sample-ignored': ({ span }) => ({
    cause: 'sample-ignored',
    message:
      'Hive samples only tables. It ignores TABLESAMPLE on a view or a WITH table, so all the rows are read.',
    span,
  }),
  'subquery-gave-nulls': ({ count, span }) => ({
    cause: 'not-in-null',
    message: `The subquery gives ${count === 1 ? 'a NULL' : counted(count, 'NULL')}. Any value might equal an unknown one, so NOT IN is never true, and IN is never false. Add IS NOT NULL to the subquery's WHERE, or use NOT EXISTS.`,
    span,
  }),
};

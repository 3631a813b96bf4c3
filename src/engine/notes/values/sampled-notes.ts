import type { Plan } from '../../plan/plan.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { epochUnitNotes } from './epoch-units.ts';
import { failedConversionNotes } from './text-conversions.ts';

/** For a plan that has just run, whose columns are therefore cached. */
export async function conversionNotes(plan: Plan, context: NoteContext): Promise<Note[]> {
  return [...(await failedConversionNotes(plan, context)), ...(await epochUnitNotes(plan, context))];
}

import { argumentsOf, type Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { isIntegral } from '../../types/type.ts';
import type { Exact } from '../../types/value.ts';
import type { NoteContext } from '../context.ts';
import type { Note } from '../note.ts';
import { sampleUses } from './column-samples.ts';

/** From 1973 to 2096, in seconds. As milliseconds, all of them fall in the first weeks of 1970. */
const [EARLIEST, LATEST] = [1e8, 4e9];

function readsAsTime(expression: Expression): boolean {
  const [count] = argumentsOf(expression);
  if (count?.kind !== 'column' || !isIntegral(count.type)) return false;
  return expression.kind === 'cast'
    ? expression.type.kind === 'timestamp'
    : expression.kind === 'call' && expression.name === 'from_unixtime';
}

/** CAST counts milliseconds since 1970, and `from_unixtime` seconds. This notes a column that holds the other. */
export async function epochUnitNotes(plan: Plan, context: NoteContext): Promise<Note[]> {
  const notes: Note[] = [];
  for await (const { use, name, values } of sampleUses<Exact>(plan, readsAsTime, context)) {
    const perSecond = use.kind === 'cast' ? 1 : 1000;
    const isRecent = (count: Exact): boolean => count >= EARLIEST * perSecond && count < LATEST * perSecond;
    if (values.length === 0 || !values.every(isRecent)) continue;
    notes.push({
      cause: 'epoch-unit',
      message:
        use.kind === 'cast'
          ? `${name} seems to count seconds (${values[0]}), but CAST takes a whole number as milliseconds. Write from_unixtime(${name}).`
          : `${name} seems to count milliseconds (${values[0]}), but from_unixtime takes seconds. Write from_unixtime(${name} DIV 1000).`,
    });
  }
  return notes;
}

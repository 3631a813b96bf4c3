import { evaluateConstant } from '../../compiler/evaluate.ts';
import { argumentsOf, type Call, type Cast, type Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { quoteText } from '../../syntax/quote.ts';
import { casterFor } from '../../types/cast.ts';
import { impossibleTimeOutcome, isImpossibleTime } from '../../types/impossible-time.ts';
import { isDateOrTimestamp, isNumeric, isText, STRING } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import type { NoteContext } from '../context.ts';
import { shownType } from '../files/misfit-reason.ts';
import { timePatternOf } from '../files/time-pattern.ts';
import type { Note } from '../note.ts';
import { sampleUses } from './column-samples.ts';

/** Reads the text column that is its first argument as a number or a time. */
type Conversion = Cast | Call;

/** To `sum` and `avg`, text that is no number is 0. */
function isSummand(conversion: Conversion): boolean {
  return conversion.kind === 'call' && conversion.name === 'number_or_zero';
}

function isConversion(expression: Expression): boolean {
  const [text, ...others] = argumentsOf(expression);
  if (text?.kind !== 'column' || !isText(text.type)) return false;
  if (expression.kind === 'cast') return isNumeric(expression.type) || isDateOrTimestamp(expression.type);
  return (
    expression.kind === 'call' &&
    (expression.name === 'unix_timestamp' || isSummand(expression)) &&
    others.every((other) => other.kind === 'literal' && other.value !== null)
  );
}

function converterOf(conversion: Conversion): (text: string) => Value {
  if (conversion.kind === 'cast' || isSummand(conversion)) return casterFor(STRING, conversion.type);
  const others = conversion.args.slice(1).map(evaluateConstant);
  return (text) => (conversion.body as (...args: Value[]) => Value)(text, ...others);
}

function adviceFor(conversion: Conversion, name: string, misfits: readonly string[]): string {
  if (isSummand(conversion)) return '';
  const guess = (conversion.kind === 'call' || isDateOrTimestamp(conversion.type)) && timePatternOf(misfits);
  if (!guess) return '';
  const seconds = `unix_timestamp(${name}, ${quoteText(guess.pattern)})`;
  const doubt = guess.alternative ? `, or with ${quoteText(guess.alternative)} if the day comes first` : '';
  return ` Read it with ${conversion.kind === 'call' ? seconds : `from_unixtime(${seconds})`}${doubt}.`;
}

function impossibleTimeNotes({ type }: Conversion, name: string, values: readonly string[]): Note[] {
  const impossible = values.filter((text) => isImpossibleTime(text, type));
  const [first] = impossible;
  if (first === undefined) return [];
  return [
    {
      cause: 'impossible-time',
      message: `Of the first ${values.length} values of ${name}, ${impossible.length} cannot be a real ${shownType(type)}, such as ${quoteText(first)}. ${impossibleTimeOutcome(first, type)}`,
    },
  ];
}

/** Hive makes NULL of text that does not convert. This tries the first values of each text column that a query converted. */
export async function failedConversionNotes(plan: Plan, context: NoteContext): Promise<Note[]> {
  const notes: Note[] = [];
  for await (const { use, name, values } of sampleUses<string>(plan, isConversion, context)) {
    const conversion = use as Conversion;
    notes.push(...impossibleTimeNotes(conversion, name, values));
    const convert = converterOf(conversion);
    const misfits = values.filter((text) => text.trim() !== '' && convert(text) === null);
    if (misfits.length === 0) continue;
    const failure =
      conversion.kind === 'call' && !isSummand(conversion)
        ? "fit unix_timestamp's pattern"
        : `convert to ${shownType(conversion.type)}`;
    const outcome = isSummand(conversion) ? 'adds those up as 0' : 'makes NULL of those';
    notes.push({
      cause: 'conversion-gave-null',
      message: `Of the first ${values.length} values of ${name}, ${misfits.length} cannot ${failure}, such as ${quoteText(misfits[0]!)}. Hive ${outcome}.${adviceFor(conversion, name, misfits)}`,
    });
  }
  return notes;
}

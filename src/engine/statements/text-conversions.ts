import { findOrigin } from '../analyzer/notes/text-order.ts';
import { evaluateConstant } from '../compiler/evaluate.ts';
import { argumentsOf, type Call, type Cast, type Column, type Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { childrenOf, expressionsOf } from '../plan/traverse.ts';
import { casterFor } from '../types/cast.ts';
import { isDateOrTimestamp } from '../types/coercion.ts';
import { isNumeric, isText, STRING } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { StatementContext } from './context.ts';
import { shownType } from './file-notes/misfit-reason.ts';
import { timePatternOf } from './file-notes/time-pattern.ts';
import { quoteText } from './show/quote.ts';
import { firstValues } from './text-order.ts';

/** Reads the text column that is its first argument as a number or a time. */
type Conversion = Cast | Call;

function isConversion(expression: Expression): expression is Conversion {
  const [text, ...others] = argumentsOf(expression);
  if (text?.kind !== 'column' || !isText(text.type)) return false;
  if (expression.kind === 'cast') return isNumeric(expression.type) || isDateOrTimestamp(expression.type);
  return (
    expression.kind === 'call' &&
    expression.name === 'unix_timestamp' &&
    others.every((other) => other.kind === 'literal' && other.value !== null)
  );
}

/** The last conversion of each column, by the column's id. */
function findConversions(plan: Plan, found = new Map<number, Conversion>()): Map<number, Conversion> {
  const visit = (expression: Expression): void => {
    // A query that tests for the NULL, or replaces it, expects it.
    if (expression.kind === 'operation' && ['isnull', 'isnotnull', 'coalesce'].includes(expression.operator))
      return;
    if (isConversion(expression)) found.set((expression.args[0] as Column).id, expression);
    else argumentsOf(expression).forEach(visit);
  };
  expressionsOf(plan).forEach(visit);
  for (const input of childrenOf(plan)) findConversions(input, found);
  return found;
}

function converterOf(conversion: Conversion): (text: string) => Value {
  if (conversion.kind === 'cast') return casterFor(STRING, conversion.type);
  const others = conversion.args.slice(1).map(evaluateConstant);
  return (text) => (conversion.body as (...args: Value[]) => Value)(text, ...others);
}

function adviceFor(conversion: Conversion, name: string, misfits: readonly string[]): string {
  const guess = (conversion.kind === 'call' || isDateOrTimestamp(conversion.type)) && timePatternOf(misfits);
  if (!guess) return '';
  const seconds = `unix_timestamp(${name}, ${quoteText(guess.pattern)})`;
  const doubt = guess.alternative ? `, or with ${quoteText(guess.alternative)} if the day comes first` : '';
  return ` Read it with ${conversion.kind === 'call' ? seconds : `from_unixtime(${seconds})`}${doubt}.`;
}

/** Hive makes NULL of text that does not convert. This tries the first values of each text column that a query converted. */
export async function noteFailedConversions(plan: Plan, context: StatementContext): Promise<void> {
  for (const [id, conversion] of findConversions(plan)) {
    const origin = findOrigin(plan, id);
    if (!origin) continue;
    const { name } = origin.source.column;
    const values = await firstValues({ ...origin.scan, columns: [origin.source] }, context);
    const convert = converterOf(conversion);
    const misfits = values.filter((text) => text.trim() !== '' && convert(text) === null);
    if (misfits.length === 0) continue;
    const failure =
      conversion.kind === 'call'
        ? "fit unix_timestamp's pattern"
        : `convert to ${shownType(conversion.type)}`;
    context.note({
      cause: 'conversion-gave-null',
      message: `Of the first ${values.length} values of ${name}, ${misfits.length} cannot ${failure}, such as ${quoteText(misfits[0]!)}. Hive makes NULL of those.${adviceFor(conversion, name, misfits)}`,
    });
  }
}

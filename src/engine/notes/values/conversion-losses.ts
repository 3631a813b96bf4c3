import type { ConversionLoss, UnreadableText } from '../../execution/facts.ts';
import { quoteText } from '../../syntax/quote.ts';
import { impossibleTimeOutcome } from '../../types/impossible-time.ts';
import { lettersOf } from '../../types/nearest-name.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { isText, typeName } from '../../types/type.ts';
import { counted } from '../../types/wording.ts';
import type { Note } from '../note.ts';
import { shortened } from './hit-wording.ts';

function describeMisfits({ table, column, from, count, first }: ConversionLoss): string {
  const example = `'${shortened(plainPrinterFor(from)(first!))}'`;
  const what =
    count === 1
      ? `1 value, ${example}, does`
      : `${counted(count, 'value')}, the first of them ${example}, do`;
  return `${table}.${column.name}: ${what} not fit ${typeName(column.type).toUpperCase()}`;
}

/** Whether the first value that did not fit is the column's own name. */
export function isHeaderName({ first, column }: ConversionLoss): boolean {
  return typeof first === 'string' && lettersOf(first) === lettersOf(column.name);
}

export function conversionLossNote(loss: ConversionLoss): Note {
  const { outcome, column, from, first } = loss;
  const misfit = describeMisfits(loss);
  if (outcome === 'cut') return { cause: 'value-cut', message: `${misfit} and lost the end.` };
  if (outcome === 'truncated')
    return { cause: 'value-cut', message: `${misfit} and lost the digits after the point.` };
  if (outcome === 'wrapped')
    return {
      cause: 'integer-overflow',
      message: `${misfit}, and Hive wrote another number. Declare the column BIGINT.`,
    };
  if (outcome === 'rounded') {
    const advice = 'DECIMAL alone has no decimal places. Declare the column with some, as in DECIMAL(18,2).';
    return { cause: 'decimal-rounded', message: `${misfit}, so Hive rounded. ${advice}` };
  }
  if (outcome === 'impossible-time')
    return { cause: outcome, message: `${misfit}. ${impossibleTimeOutcome(first as string, column.type)}` };
  const advice = isHeaderName(loss)
    ? " That looks like a header row: give the table it comes from TBLPROPERTIES ('skip.header.line.count'='1')."
    : '';
  return {
    cause: isText(from) ? 'text-became-null' : 'value-became-null',
    message: `${misfit} and became NULL.${advice}`,
  };
}

function fateOf(character: string): string {
  if (character === '\\') return 'a backslash, which OpenCSVSerde drops when it reads. Store the rows as ORC';
  if (character === '\n' || character === '\r')
    return 'a line break, which ends a row of a text file, so each such row comes back in pieces. Store the rows as ORC, or take the breaks out with regexp_replace';
  return `the delimiter ${quoteText(character)}, where they will be cut. Choose another delimiter, add ESCAPED BY '\\\\', or store the rows as ORC`;
}

export function unreadableTextNote({ target, column, character, count, first }: UnreadableText): Note {
  return {
    cause: 'will-not-read-back',
    message: `${counted(count, 'value')} of ${column} will not read back from ${target} as written. The first is ${quoteText(shortened(first))}. Such values hold ${fateOf(character)}.`,
  };
}

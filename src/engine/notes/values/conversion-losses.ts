import type { ConversionLoss } from '../../execution/facts.ts';
import { impossibleTimeOutcome } from '../../types/impossible-time.ts';
import { plainPrinterFor } from '../../types/print.ts';
import { isText, typeName } from '../../types/type.ts';
import { counted } from '../../types/wording.ts';
import type { Note } from '../note.ts';

const LONGEST_EXAMPLE = 60;

function describeMisfits({ table, column, from, count, first }: ConversionLoss): string {
  const example = `'${plainPrinterFor(from)(first!).slice(0, LONGEST_EXAMPLE)}'`;
  const what =
    count === 1
      ? `1 value, ${example}, does`
      : `${counted(count, 'value')}, the first of them ${example}, do`;
  return `${table}.${column.name}: ${what} not fit ${typeName(column.type).toUpperCase()}`;
}

export function conversionLossNote(loss: ConversionLoss): Note {
  const { outcome, column, from, first } = loss;
  const misfit = describeMisfits(loss);
  if (outcome === 'cut') return { cause: 'value-cut', message: `${misfit} and lost the end.` };
  if (outcome === 'impossible-time')
    return { cause: outcome, message: `${misfit}. ${impossibleTimeOutcome(first as string, column.type)}` };
  const letters = (text: string): string => text.toLowerCase().replace(/\W|_/g, '');
  const advice =
    typeof first === 'string' && letters(first) === letters(column.name)
      ? " That looks like a header row: give the table it comes from TBLPROPERTIES ('skip.header.line.count'='1')."
      : '';
  return {
    cause: isText(from) ? 'text-became-null' : 'value-became-null',
    message: `${misfit} and became NULL.${advice}`,
  };
}

import { typeName } from '../../engine/values.ts';
import type { Findings } from '../findings.ts';
import { shown } from '../refusal.ts';
import { readTime } from './dates.ts';
import { type Example, NumberReading, type Reading, type TextProfile, TimeReading } from './text-profile.ts';

/** The spreadsheet serial numbers of 1954 to 2064. */
const SERIAL_DATE = /^[2-5]\d{4}(?:\.\d+)?$/;
const DATE_NAME =
  /date|datum|fecha|(?:^|_)(?:day|time|when|due|dob|born)(?:$|_)|_(?:at|on)$|^(?:creat|modifi|order|shipp|deliver|join|hir)ed$/;

function cited({ text, line }: Example, findings: Findings): string {
  return `${shown(text)} (${findings.place(line)})`;
}

/** Says why a column that might have been numbers or dates is text. */
export function noteText(profile: TextProfile, name: string, findings: Findings): void {
  const { value, missingMark, padded, lookalike, readings, fitting, statedText } = profile;
  const [nearest] = readings.toSorted((a, b) => b.fits - a.fits);
  const { fits, misfits, firstMisfit } = nearest!;
  if (statedText && fitting.length > 0 && findings.options.convertText !== 'all') {
    const type = typeName(fitting[0]!.type()!).toUpperCase();
    findings.note(
      'stated-text',
      `${name} is STRING, since the file holds ${cited(statedText, findings)} as text. Choose the type ${type} to convert it.`,
      { label: 'Convert all such text', options: { convertText: 'all' } },
    );
  } else if (missingMark && fitting.length > 0) {
    findings.note('missing-marks', `${name} is STRING only because of ${cited(missingMark, findings)}.`, {
      label: 'Read such marks as NULL',
      options: { missingAsNull: true },
    });
  } else if (value && profile.isAllQuantities) {
    const remedy = value.text.endsWith('%') ? ' As a DECIMAL, it keeps the figures and drops the sign.' : '';
    findings.note(
      'units',
      `${name} is STRING, since its numbers have a unit, as in ${cited(value, findings)}.${remedy}`,
    );
  } else if (firstMisfit && fits >= misfits) {
    const kind =
      nearest instanceof NumberReading ? 'number' : nearest instanceof TimeReading ? 'date' : 'truth value';
    const reason = /^0\d+$/.test(firstMisfit.text)
      ? 'would lose its leading zero'
      : `is not a ${kind} like the others`;
    findings.note('nearly-typed', `${name} is STRING, since ${cited(firstMisfit, findings)} ${reason}.`);
  }
  if (lookalike) {
    findings.note(
      'lookalikes',
      `In ${name}, ${cited(lookalike, findings)} has a special space or a separate accent, so the same text typed in a query will not equal it.`,
    );
  }
  if (padded && !findings.options.trim) {
    findings.note('spaces', `${name} keeps the spaces around values such as ${cited(padded, findings)}.`, {
      label: 'Trim spaces',
      options: { trim: true },
    });
  }
}

/** Says what reading a column as numbers or dates has assumed. */
export function noteValues(profile: TextProfile, reading: Reading, name: string, findings: Findings): void {
  const { value } = profile;
  const missing = profile.missingMark ?? profile.nullWord;
  if (missing) findings.note('read-as-null', `In ${name}, ${cited(missing, findings)} is read as NULL.`);
  if (reading instanceof NumberReading && reading.respelt) {
    const { respelt } = reading;
    findings.note('number-spelling', `In ${name}, ${cited(respelt, findings)} is read as ${respelt.number}.`);
  }
  if (reading instanceof NumberReading && reading.rounded) {
    findings.note(
      'rounded-numbers',
      `In ${name}, ${cited(reading.rounded, findings)} is how a spreadsheet shortens a long number. If it is an id, its last digits are not in this file; import the workbook instead.`,
    );
  }
  if (reading instanceof TimeReading) {
    const { zoned, order } = reading;
    const [shortYear] = reading.shortYears.values();
    const { firstYear } = findings.options;
    if (zoned) {
      findings.note(
        'time-zone',
        `A TIMESTAMP has no zone, so in ${name}, times such as ${cited(zoned, findings)} are converted to UTC.`,
      );
    }
    if (shortYear && firstYear) {
      findings.note(
        'short-year',
        `In ${name}, years of two digits are taken for ${firstYear} to ${firstYear + 99}, so ${cited(shortYear, findings)} is read as ${readTime(shortYear.text, order, firstYear)?.text}.`,
      );
    }
  } else if (value && DATE_NAME.test(name) && SERIAL_DATE.test(value.text)) {
    findings.note(
      'serial-dates',
      `${name} holds numbers such as ${cited(value, findings)}. If they are a spreadsheet's dates, date_add('1899-12-30', CAST(${name} AS INT)) reads them.`,
    );
  }
}

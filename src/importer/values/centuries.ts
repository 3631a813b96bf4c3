import type { Choice } from '../../connection/imports.ts';
import { previewOf } from '../findings.ts';
import { fullYear, readTime } from './dates.ts';
import type { TimeReading } from './text-profile.ts';

/** The start of the last hundred years. */
export function recentFirstYear(): number {
  return new Date().getFullYear() - 99;
}

/**
 * The ways to read years of two digits that differ for this file: as the last hundred years, as all in one century,
 * or as a spreadsheet does. One answer serves all its columns.
 */
export function centuryChoices(readings: readonly TimeReading[]): Choice[] {
  const shortYears = readings.flatMap((reading) => [...reading.shortYears.keys()]);
  const choices = new Map<string, Choice>();
  for (const firstYear of [recentFirstYear(), 2000, 1900, 1950]) {
    const years = shortYears.map((year) => fullYear(year, firstYear));
    const ends = [...new Set([Math.min(...years), Math.max(...years)])];
    const examples = ends.map((end) => {
      const { shortYears: seen, order } = readings.find((reading) => reading.shortYears.has(end % 100))!;
      const { text } = seen.get(end % 100)!;
      return [text, readTime(text, order, firstYear)?.text ?? 'no such day'];
    });
    const label = ends.join(' to ');
    // A century is easier to recognise in an option than a year that moves on.
    if (!choices.has(label) || firstYear % 100 === 0)
      choices.set(label, { label, options: { firstYear }, preview: previewOf(examples) });
  }
  return [...choices.values()];
}

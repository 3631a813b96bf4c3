/** The words and figures of a chart. */

import type { Field } from '../../../engine/values.ts';
import { namesSomething } from './spec.ts';

/** Enough to lay out labels at the chart's font size. */
export const CHARACTER_WIDTH = 6.4;

/** A longer text is no label, and ends in an ellipsis. */
const LONGEST_LABEL = 200;

const FIGURE = new Intl.NumberFormat('en-US', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});
const TICK = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 15 });

export const formatFigure = (value: number): string => FIGURE.format(value);

/** In all its digits, since any column may hold ids. One that is known to gets no commas either. */
export function formatTick(value: number, column?: Pick<Field, 'name'>): string {
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e19)) return value.toExponential();
  const isPlain = Math.abs(value) < 1e4 || (column && namesSomething(column.name));
  return isPlain ? TICK.format(value).replaceAll(',', '') : TICK.format(value);
}

/** The label in lines of at most `width` pixels, broken between words where it can be. */
export function wrapped(label: string, width: number): string[] {
  const characters = Array.from(label.slice(0, 2 * LONGEST_LABEL + 2).replace(/\s+/g, ' '));
  const text = characters.slice(0, LONGEST_LABEL).join('') + (characters.length > LONGEST_LABEL ? '…' : '');
  const most = Math.max(4, Math.floor(width / CHARACTER_WIDTH));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S.{0,${most - 1}}`, 'gu')) ?? [text];
}

export function widthOf(lines: Iterable<string>): number {
  let longest = 0;
  for (const { length } of lines) longest = Math.max(longest, length);
  return longest * CHARACTER_WIDTH;
}

/** Of the places along an axis, as many as stand at least `gap` apart. */
export function spacedOut(places: Iterable<number>, gap: number): number[] {
  const kept: number[] = [];
  for (const place of places) if (kept.length === 0 || place - kept.at(-1)! >= gap) kept.push(place);
  return kept;
}

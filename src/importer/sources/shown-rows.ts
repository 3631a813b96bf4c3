/** How questions and notes speak of rows. */

import { counted } from '../../engine/errors.ts';
import type { Findings } from '../findings.ts';
import { shown } from '../refusal.ts';
import { filledCells, type Row } from './source.ts';

export function shownRow(row: Row, findings: Findings): string {
  return `${findings.place(row.line)} (${shown(filledCells(row).join(', '))})`;
}

/** How many rows of some kind were seen, and which first. */
export class Tally {
  count = 0;
  first?: Row;

  add(row: Row): void {
    this.count++;
    this.first ??= row;
  }

  described(findings: Findings): string {
    return `${counted(this.count, 'row')}, first ${shownRow(this.first!, findings)}`;
  }
}

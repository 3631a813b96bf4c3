import { valuesOf, type Vector } from '../../columns/vector.ts';
import { Unreadable } from '../../formats/binary/damage.ts';
import { converterFor } from '../../formats/binary/evolution.ts';
import type { Converter } from '../../formats/retyping.ts';
import { nestedPrinterFor, type Printer } from '../../types/print.ts';
import type { HiveType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

const LONGEST_EXAMPLE = 60;

function converterBack(from: HiveType, to: HiveType): Converter {
  try {
    return converterFor(to, from, 'name');
  } catch (error) {
    if (error instanceof Unreadable) return () => null;
    throw error;
  }
}

/** Counts the values that a change of type would alter: those that neither print as before nor convert back. */
export class ChangedValues {
  count = 0;
  /** Such as `12.35 becomes 12.4`. */
  example?: string;
  readonly #printOld: Printer;
  readonly #printNew: Printer;
  readonly #convertBack: Converter;

  constructor(from: HiveType, to: HiveType) {
    this.#printOld = nestedPrinterFor(from);
    this.#printNew = nestedPrinterFor(to);
    this.#convertBack = converterBack(from, to);
  }

  add(before: Vector, after: Vector): void {
    const converted = valuesOf(after);
    valuesOf(before).forEach((value, row) => {
      if (value !== null) this.#compare(this.#printOld(value), converted[row]!);
    });
  }

  #compare(old: string, converted: Value): void {
    const shown = converted === null ? 'NULL' : this.#printNew(converted);
    if (converted !== null && (shown === old || this.#printOld(this.#convertBack(converted)) === old)) return;
    this.count++;
    this.example ??= `${old.slice(0, LONGEST_EXAMPLE)} becomes ${shown.slice(0, LONGEST_EXAMPLE)}`;
  }
}

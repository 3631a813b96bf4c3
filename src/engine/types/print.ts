import { decodeUtf8 } from './bytes.ts';
import { padChar } from './code-points.ts';
import { normalizeDecimal } from './exact.ts';
import { instantPrinterFor } from './instant.ts';
import { printDecimal, printDouble, printFloat } from './print-number.ts';
import { printDate, printDayTimeInterval, printTimestamp, printYearMonthInterval } from './print-time.ts';
import type { HiveType } from './type.ts';
import type { Exact, Value } from './value.ts';

export type Printer = (value: Value) => string;

/** Prints a value that is not NULL as a result cell shows it. */
export function printerFor(type: HiveType): Printer {
  switch (type.kind) {
    case 'float':
      return printFloat as Printer;
    case 'double':
      return printDouble as Printer;
    case 'decimal':
      return (value) => printDecimal(value as Exact, type.scale);
    case 'char':
      return (value) => padChar(value as string, type.length);
    case 'binary':
      return decodeUtf8 as Printer;
    case 'date':
      return printDate as Printer;
    case 'timestamp':
      return printTimestamp as Printer;
    case 'timestamplocaltz':
      return instantPrinterFor(type) as Printer;
    case 'interval_year_month':
      return printYearMonthInterval as Printer;
    case 'interval_day_time':
      return printDayTimeInterval as Printer;
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
      return nestedPrinterFor(type);
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'string':
    case 'varchar':
      return String;
  }
}

/** As `printerFor`, but a DECIMAL drops its trailing zeros, as it does everywhere except in a cell of its own. */
export function plainPrinterFor(type: HiveType): Printer {
  if (type.kind !== 'decimal') return printerFor(type);
  return (value) => printDecimal(...normalizeDecimal(value as Exact, type.scale));
}

function presentNestedPrinterFor(type: HiveType): Printer {
  switch (type.kind) {
    case 'array': {
      const element = nestedPrinterFor(type.element);
      return (value) => `[${(value as Value[]).map((item) => element(item)).join(',')}]`;
    }
    case 'map': {
      const [key, item] = [nestedPrinterFor(type.key), nestedPrinterFor(type.value)];
      return (value) =>
        `{${Array.from(value as Map<Value, Value>, ([k, v]) => `${key(k)}:${item(v)}`).join(',')}}`;
    }
    case 'struct': {
      const fields = type.fields.map((field) => ({
        label: `"${field.name}":`,
        print: nestedPrinterFor(field.type),
      }));
      return (value) =>
        `{${fields.map(({ label, print }, i) => label + print((value as Value[])[i]!)).join(',')}}`;
    }
    case 'uniontype': {
      const members = type.members.map(nestedPrinterFor);
      return (value) => {
        const [tag, member] = value as [number, Value];
        return `{${tag}:${members[tag]!(member)}}`;
      };
    }
    case 'string':
    case 'varchar':
    case 'char':
    case 'date':
    case 'timestamp':
    case 'timestamplocaltz': {
      const print = printerFor(type);
      return (value) => JSON.stringify(print(value));
    }
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'float':
    case 'double':
    case 'decimal':
    case 'binary':
    case 'interval_year_month':
    case 'interval_day_time':
      return plainPrinterFor(type);
  }
}

/** Prints any value as it stands inside a complex one: like JSON, but a map's keys keep their own form. */
export function nestedPrinterFor(type: HiveType): Printer {
  const print = presentNestedPrinterFor(type);
  return (value) => (value === null ? 'null' : print(value));
}

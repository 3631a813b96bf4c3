import { type Printer, plainPrinterFor } from '../../types/print.ts';
import { type HiveType, isNumeric, isPrimitive, partsOf } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

function presentPrinter(type: HiveType): Printer {
  if (isPrimitive(type)) {
    const print = plainPrinterFor(type);
    const isBare = isNumeric(type) || type.kind === 'boolean';
    // JSON has no NaN or Infinity.
    return (value) =>
      isBare && (typeof value !== 'number' || Number.isFinite(value))
        ? print(value)
        : JSON.stringify(print(value));
  }
  const parts = partsOf(type).map(jsonPrinter);
  switch (type.kind) {
    case 'array':
      return (items) => `[${(items as Value[]).map((item) => parts[0]!(item)).join(',')}]`;
    case 'map': {
      const printKey = plainPrinterFor(type.key);
      return (map) =>
        `{${Array.from(map as Map<Value, Value>, ([key, item]) => `${JSON.stringify(printKey(key))}:${parts[1]!(item)}`).join(',')}}`;
    }
    case 'struct': {
      const labels = type.fields.map(({ name }) => `${JSON.stringify(name)}:`);
      return (fields) =>
        `{${labels.map((label, i) => label + parts[i]!((fields as Value[])[i]!)).join(',')}}`;
    }
    case 'uniontype':
      return (union) => {
        const [tag, member] = union as [number, Value];
        return `{"${tag}":${parts[tag]!(member)}}`;
      };
  }
}

/** Strict JSON, unlike the way a result cell shows a complex value. */
export function jsonPrinter(type: HiveType): Printer {
  const print = presentPrinter(type);
  return (value) => (value === null ? 'null' : print(value));
}

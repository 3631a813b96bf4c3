import { HiveError, semanticError } from './error.ts';
import {
  arrayType,
  type DecimalType,
  decimalType,
  type Field,
  type HiveType,
  mapType,
  MAX_PRECISION,
  type SimpleType,
  type SizedTextType,
  structType,
  TYPE_TRAITS,
} from './type.ts';

/** The types that are written as one word. */
const SIMPLE_KINDS = new Set(
  Object.entries(TYPE_TRAITS).flatMap(([kind, { family }]) =>
    family === 'complex' || /^(decimal|char|varchar)$/.test(kind) ? [] : kind,
  ),
);
const MAX_LENGTH = { char: 255, varchar: 65_535 };
const MAX_DEPTH = 100;

/** A DECIMAL as a user declares it, refused if Hive would refuse it. */
export function checkedDecimalType(precision = 10, scale = 0): DecimalType {
  if (!(precision >= 1 && precision <= MAX_PRECISION)) {
    throw new HiveError(
      `FAILED: IllegalArgumentException Decimal precision out of allowed range [1,${MAX_PRECISION}]`,
    );
  }
  if (!(scale >= 0 && scale <= precision))
    throw new HiveError(
      'FAILED: IllegalArgumentException Decimal scale must be less than or equal to precision',
    );
  return decimalType(precision, scale);
}

/** A CHAR or VARCHAR as a user declares it, refused if Hive would refuse it. */
export function checkedTextType(kind: SizedTextType['kind'], length: number): SizedTextType {
  if (length >= 1 && length <= MAX_LENGTH[kind]) return { kind, length };
  throw semanticError(
    `${kind === 'char' ? 'Char' : 'Varchar'} length ${length} out of allowed range [1, ${MAX_LENGTH[kind]}]`,
  );
}

/** Reads a type's name as the metastore and file footers spell it: the reverse of `typeName`. */
export function parseType(text: string): HiveType {
  const tokens = (text.match(/[<>(),:]|[^<>(),:]+/g) ?? []).map((token) => token.trim()).filter(Boolean);
  let at = 0;

  function refuse(): never {
    throw semanticError(`'${text}' is not a type`);
  }

  function take(expected?: string): string {
    const token = tokens[at++];
    return token === undefined || (expected && token !== expected) ? refuse() : token;
  }

  function list<T>(open: string, item: () => T, close: string): T[] {
    const items: T[] = [];
    take(open);
    while (tokens[at] !== close) {
      if (items.length > 0) take(',');
      items.push(item());
    }
    take(close);
    return items;
  }

  function field(depth: number): Field {
    const name = take().replaceAll('`', '');
    take(':');
    return { name, type: type(depth) };
  }

  function type(depth: number): HiveType {
    if (depth > MAX_DEPTH) refuse();
    const kind = take()
      .toLowerCase()
      .replace(/^timestamp\s+with\s+local\s+time\s+zone$/, 'timestamplocaltz');
    const sizes = tokens[at] === '(' ? list('(', () => Number(take()), ')') : [];
    if (kind === 'decimal') return checkedDecimalType(...sizes);
    if ((kind === 'char' || kind === 'varchar') && sizes.length === 1)
      return checkedTextType(kind, sizes[0]!);
    if (SIMPLE_KINDS.has(kind) && sizes.length === 0) return { kind } as SimpleType;
    if (kind === 'struct') return structType(list('<', () => field(depth + 1), '>'));
    const parts = list('<', () => type(depth + 1), '>');
    if (kind === 'array' && parts.length === 1) return arrayType(parts[0]!);
    if (kind === 'map' && parts.length === 2) return mapType(parts[0]!, parts[1]!);
    return kind === 'uniontype' ? { kind, members: parts } : refuse();
  }

  const parsed = type(0);
  return at === tokens.length ? parsed : refuse();
}

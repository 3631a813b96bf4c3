import { encodeUtf8 } from '../../types/bytes.ts';
import { executionError } from '../../types/error.ts';

/** How LazySimpleSerDe is set to read and write a table. */
export interface Dialect {
  /** One byte, except for MultiDelimitSerDe. */
  readonly fieldSeparator: Uint8Array;
  /** For each level of nesting: between fields, between items, between a key and its value, and so on down. */
  readonly separators: readonly number[];
  readonly nullText: Uint8Array;
  readonly escape: number | undefined;
  readonly escapesLineEnds: boolean;
  readonly lastColumnTakesRest: boolean;
  /** T, F, 1 and 0 are booleans too. */
  readonly extendedBooleans: boolean;
  /** Java patterns, tried before Hive's own spelling. */
  readonly timestampFormats: readonly string[];
}

const BACKSLASH = 0x5c;

/** The control characters that mean nothing to a terminal, and then the bytes beyond ASCII. */
const DEFAULT_SEPARATORS = Array.from({ length: 0xff }, (_, i) => i + 1).filter(
  (byte) => byte >= 0x80 || (byte < 0x20 && ![9, 10, 12, 13, 27].includes(byte)),
);

/** Hive reads a delimiter as a byte's number if it can, so '9' is a tab. Otherwise only its first character counts. */
function byteOf(text: string | undefined, fallback: number): number {
  if (!text) return fallback;
  const isNumber = /^[-+]?\d+$/.test(text) && Number(text) >= -128 && Number(text) < 128;
  return (isNumber ? Number(text) : text.charCodeAt(0)) & 0xff;
}

export function dialectOf(properties: ReadonlyMap<string, string>): Dialect {
  const isOn = (key: string): boolean => properties.get(key)?.toLowerCase() === 'true';
  const declared = [
    properties.get('field.delim') ?? properties.get('serialization.format'),
    // Until Hive 3 the key was misspelled.
    properties.get('collection.delim') ?? properties.get('colelction.delim'),
    properties.get('mapkey.delim'),
  ];
  const separators = [
    ...declared.map((text, level) => byteOf(text, level + 1)),
    ...DEFAULT_SEPARATORS.slice(3),
  ];
  return {
    fieldSeparator: Uint8Array.of(separators[0]!),
    separators,
    nullText: encodeUtf8(properties.get('serialization.null.format') ?? '\\N'),
    escape: properties.has('escape.delim') ? byteOf(properties.get('escape.delim'), BACKSLASH) : undefined,
    escapesLineEnds: isOn('serialization.escape.crlf'),
    lastColumnTakesRest: isOn('serialization.last.column.takes.rest'),
    extendedBooleans: isOn('hive.lazysimple.extended_boolean_literal'),
    timestampFormats:
      properties
        .get('timestamp.formats')
        ?.split(/(?<!\\),/)
        .map((format) => format.replaceAll('\\,', ',')) ?? [],
  };
}

/** MultiDelimitSerDe takes the whole of `field.delim`. */
export function multiDelimitedDialectOf(properties: ReadonlyMap<string, string>): Dialect {
  const separator = properties.get('field.delim');
  if (!separator) throw executionError('This table does not have serde property "field.delim"!');
  return { ...dialectOf(properties), fieldSeparator: encodeUtf8(separator) };
}

/** The separator between the parts of a value at this level of nesting. */
export function separatorAt({ separators }: Dialect, level: number): Uint8Array {
  if (level < separators.length) return Uint8Array.of(separators[level]!);
  throw executionError(
    `Number of levels of nesting supported for LazySimpleSerde is ${separators.length - 1}`,
  );
}

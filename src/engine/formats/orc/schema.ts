import { semanticError } from '../../types/error.ts';
import {
  arrayType,
  decimalType,
  type HiveType,
  mapType,
  MAX_PRECISION,
  partsOf,
  structType,
} from '../../types/type.ts';
import { ensure, Unreadable } from '../binary/damage.ts';
import { encodeMessage, type Message } from './protobuf.ts';

/** A type in a file's tree of types. Columns are numbered in pre-order, from 0 for the row. */
export interface OrcColumn {
  readonly id: number;
  readonly type: HiveType;
  readonly children: readonly OrcColumn[];
  /** A TIMESTAMP WITH LOCAL TIME ZONE, which counts in UTC whatever zone its stripe names. */
  readonly isInstant?: boolean;
}

export const STREAM = { present: 0, data: 1, length: 2, dictionaryData: 3, secondary: 5 } as const;
export const ENCODING = { direct: 0, dictionary: 1, directV2: 2, dictionaryV2: 3 } as const;

/** In the order of their numbers. The last three are an instant, GEOMETRY and GEOGRAPHY. */
const KINDS = [
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'timestamp',
  'array',
  'map',
  'struct',
  'uniontype',
  'decimal',
  'date',
  'varchar',
  'char',
  'timestamp',
  'binary',
  'binary',
] as const;

const INSTANT = KINDS.lastIndexOf('timestamp');
/** Hive's limits, which other writers do not keep. */
const MAX_LENGTH = { char: 255, varchar: 65_535 } as const;

const TYPE = { kind: 1, subtypes: 2, fieldNames: 3, maximumLength: 4, precision: 5, scale: 6 } as const;

export function numberColumns(root: HiveType): OrcColumn {
  let next = 0;
  const visit = (type: HiveType): OrcColumn => ({ id: next++, type, children: partsOf(type).map(visit) });
  return visit(root);
}

/** A column and all below it, in the order of their numbers. */
export function flatten(column: OrcColumn): OrcColumn[] {
  return [column, ...column.children.flatMap(flatten)];
}

export function decodeTypes(messages: readonly Message[]): OrcColumn {
  let next = 0;
  const visit = (id: number): OrcColumn => {
    const message = messages[id];
    ensure(message && id === next++, 'its schema cannot be decoded');
    const number = message.number(TYPE.kind);
    const kind = KINDS[number];
    if (!kind) throw new Unreadable(`it has a column of type number ${number}, which Skep does not have`);
    const children = message.numbers(TYPE.subtypes).map(visit);
    const type = typeOf(
      kind,
      message,
      children.map((child) => child.type),
    );
    ensure(partsOf(type).length === children.length, 'its schema cannot be decoded');
    return { id, type, children, isInstant: number === INSTANT };
  };
  return visit(0);
}

function typeOf(kind: (typeof KINDS)[number], message: Message, children: HiveType[]): HiveType {
  switch (kind) {
    case 'array':
      return arrayType(children[0]!);
    case 'map':
      return mapType(children[0]!, children[1]!);
    case 'struct': {
      const names = message.texts(TYPE.fieldNames);
      return structType(children.map((type, at) => ({ name: names[at] ?? `_col${at}`, type })));
    }
    case 'uniontype':
      return { kind, members: children };
    case 'decimal': {
      // Hive 0.11 had decimals of no fixed precision.
      const precision = message.number(TYPE.precision);
      const scale = message.number(TYPE.scale);
      ensure(precision <= MAX_PRECISION && scale <= MAX_PRECISION, 'its schema cannot be decoded');
      return precision > 0 ? decimalType(precision, scale) : decimalType(MAX_PRECISION, 18);
    }
    case 'char':
    case 'varchar': {
      const length = message.number(TYPE.maximumLength);
      return length >= 1 && length <= MAX_LENGTH[kind] ? { kind, length } : { kind: 'string' };
    }
    default:
      return { kind };
  }
}

export function encodeTypes(root: OrcColumn): Uint8Array[] {
  return flatten(root).map(({ type, children }) => {
    const kind = type.kind === 'timestamplocaltz' ? INSTANT : KINDS.findIndex((name) => name === type.kind);
    if (kind < 0) throw semanticError(`ORC doesn't handle primitive category ${type.kind.toUpperCase()}`);
    return encodeMessage({
      [TYPE.kind]: kind,
      [TYPE.subtypes]: children.map((child) => child.id),
      [TYPE.fieldNames]: type.kind === 'struct' ? type.fields.map((field) => field.name) : undefined,
      [TYPE.maximumLength]: 'length' in type ? type.length : undefined,
      ...(type.kind === 'decimal' && { [TYPE.precision]: type.precision, [TYPE.scale]: type.scale }),
    });
  });
}

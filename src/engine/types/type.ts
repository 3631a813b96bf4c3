/** Hive's types as plain tagged objects, so that they survive `postMessage` and IndexedDB. */
export type HiveType = PrimitiveType | ArrayType | MapType | StructType | UnionType;

export type PrimitiveType = SimpleType | DecimalType | SizedTextType | InstantType;

export type IntegralKind = 'tinyint' | 'smallint' | 'int' | 'bigint';

export interface SimpleType {
  readonly kind:
    | 'void'
    | 'boolean'
    | IntegralKind
    | 'float'
    | 'double'
    | 'string'
    | 'binary'
    | 'date'
    | 'timestamp'
    | 'interval_year_month'
    | 'interval_day_time';
}

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

export interface SizedTextType {
  readonly kind: 'char' | 'varchar';
  readonly length: number;
}

/** TIMESTAMP WITH LOCAL TIME ZONE. Its values are instants, and so the same in every zone. */
export interface InstantType {
  readonly kind: 'timestamplocaltz';
  /** The zone in which values are printed, parsed and cast. A query's types have the session's; a table's have none, which means UTC. */
  readonly zone?: string;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: HiveType;
}

export interface MapType {
  readonly kind: 'map';
  readonly key: HiveType;
  readonly value: HiveType;
}

export interface StructType {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
}

export interface UnionType {
  readonly kind: 'uniontype';
  readonly members: readonly HiveType[];
}

/** A column of a table, or a field of a struct. */
export interface Field {
  readonly name: string;
  readonly type: HiveType;
  readonly comment?: string;
}

/** The type of a bare NULL. */
export const VOID: SimpleType = { kind: 'void' };
export const BOOLEAN: SimpleType = { kind: 'boolean' };
export const TINYINT: SimpleType = { kind: 'tinyint' };
export const SMALLINT: SimpleType = { kind: 'smallint' };
export const INT: SimpleType = { kind: 'int' };
export const BIGINT: SimpleType = { kind: 'bigint' };
export const FLOAT: SimpleType = { kind: 'float' };
export const DOUBLE: SimpleType = { kind: 'double' };
export const STRING: SimpleType = { kind: 'string' };
export const BINARY: SimpleType = { kind: 'binary' };
export const DATE: SimpleType = { kind: 'date' };
export const TIMESTAMP: SimpleType = { kind: 'timestamp' };
export const INSTANT: InstantType = { kind: 'timestamplocaltz' };
export const INTERVAL_YEAR_MONTH: SimpleType = { kind: 'interval_year_month' };
export const INTERVAL_DAY_TIME: SimpleType = { kind: 'interval_day_time' };

export const MAX_PRECISION = 38;

export function decimalType(precision: number, scale: number): DecimalType {
  return { kind: 'decimal', precision, scale };
}

export function arrayType(element: HiveType): ArrayType {
  return { kind: 'array', element };
}

export function mapType(key: HiveType, value: HiveType): MapType {
  return { kind: 'map', key, value };
}

export function structType(fields: readonly Field[]): StructType {
  return { kind: 'struct', fields };
}

interface Traits {
  /** The typed array that holds a column of the type, if its values are numbers or booleans. */
  readonly storage?: Uint8ArrayConstructor | Int32ArrayConstructor | Float64ArrayConstructor;
  /** The most digits that a whole number of the type has. */
  readonly digits?: number;
  /** A numeric type widens implicitly to those of a higher rank. */
  readonly rank?: number;
}

/** The typed array that holds a column of the type, if its values are numbers or booleans. */
type Storage =
  | { readonly storage?: Uint8ArrayConstructor | Int32ArrayConstructor; readonly wide?: undefined }
  /** `wide` says what a `bigint` stands for where a double is not exact: see `Exact` and `Moment`. */
  | { readonly storage: Float64ArrayConstructor; readonly wide: 'exact' | 'moment' | undefined };

/** A type gets all the arithmetic, casts and functions of its family. One that behaves like none needs its own. */
type TypeTraits = Traits &
  Storage &
  (
    | { readonly family: 'integral'; readonly digits: number; readonly rank: number }
    | { readonly family: 'floating' | 'decimal'; readonly rank: number }
    | {
        readonly family:
          | 'void'
          | 'boolean'
          | 'text'
          | 'binary'
          | 'date-or-timestamp'
          | 'instant'
          | 'interval'
          | 'complex';
      }
  );

/** What holds of each type. A new one starts here, and the compiler then names each switch that must handle it. */
export const TYPE_TRAITS: Readonly<Record<HiveType['kind'], TypeTraits>> = {
  void: { family: 'void', digits: 1 },
  boolean: { family: 'boolean', storage: Uint8Array },
  tinyint: { family: 'integral', storage: Int32Array, digits: 3, rank: 1 },
  smallint: { family: 'integral', storage: Int32Array, digits: 5, rank: 2 },
  int: { family: 'integral', storage: Int32Array, digits: 10, rank: 3 },
  bigint: { family: 'integral', storage: Float64Array, wide: 'exact', digits: 19, rank: 4 },
  float: { family: 'floating', storage: Float64Array, wide: undefined, rank: 6 },
  double: { family: 'floating', storage: Float64Array, wide: undefined, rank: 7 },
  decimal: { family: 'decimal', storage: Float64Array, wide: 'exact', rank: 5 },
  string: { family: 'text' },
  varchar: { family: 'text' },
  char: { family: 'text' },
  binary: { family: 'binary' },
  date: { family: 'date-or-timestamp', storage: Int32Array },
  timestamp: { family: 'date-or-timestamp', storage: Float64Array, wide: 'moment' },
  timestamplocaltz: { family: 'instant', storage: Float64Array, wide: 'moment' },
  interval_year_month: { family: 'interval', storage: Int32Array },
  interval_day_time: { family: 'interval', storage: Float64Array, wide: 'moment' },
  array: { family: 'complex' },
  map: { family: 'complex' },
  struct: { family: 'complex' },
  uniontype: { family: 'complex' },
};

export function isIntegral({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].family === 'integral';
}

export function isFloating({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].family === 'floating';
}

export function isNumeric(type: HiveType): boolean {
  return isIntegral(type) || isFloating(type) || type.kind === 'decimal';
}

export function isText({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].family === 'text';
}

export function isDateOrTimestamp({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].family === 'date-or-timestamp';
}

export function isInstant(type: HiveType): type is InstantType {
  return type.kind === 'timestamplocaltz';
}

/** A DATE, or a TIMESTAMP with or without a zone. */
export function isPointInTime(type: HiveType): boolean {
  return isDateOrTimestamp(type) || isInstant(type);
}

export function isInterval({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].family === 'interval';
}

export function isMoment({ kind }: HiveType): boolean {
  return TYPE_TRAITS[kind].wide === 'moment';
}

export function isPrimitive(type: HiveType): type is PrimitiveType {
  return TYPE_TRAITS[type.kind].family !== 'complex';
}

/** The types that a complex type is made of, in order. */
export function partsOf(type: HiveType): readonly HiveType[] {
  if (isPrimitive(type)) return [];
  switch (type.kind) {
    case 'array':
      return [type.element];
    case 'map':
      return [type.key, type.value];
    case 'struct':
      return type.fields.map((field) => field.type);
    case 'uniontype':
      return type.members;
  }
}

/** The name as Hive prints it: `decimal(6,2)`, `map<string,int>`. `spell` writes the fields of structs. */
export function typeName(type: HiveType, spell?: (field: string) => string): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'char':
    case 'varchar':
      return `${type.kind}(${type.length})`;
    case 'array':
      return `array<${typeName(type.element, spell)}>`;
    case 'map':
      return `map<${typeName(type.key, spell)},${typeName(type.value, spell)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${spell?.(field.name) ?? field.name}:${typeName(field.type, spell)}`).join(',')}>`;
    case 'uniontype':
      return `uniontype<${type.members.map((member) => typeName(member, spell)).join(',')}>`;
    case 'timestamplocaltz':
      return 'timestamp with local time zone';
    case 'void':
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'int':
    case 'bigint':
    case 'float':
    case 'double':
    case 'string':
    case 'binary':
    case 'date':
    case 'timestamp':
    case 'interval_year_month':
    case 'interval_day_time':
      return type.kind;
  }
}

export function sameType(a: HiveType, b: HiveType): boolean {
  return a === b || (a.kind === b.kind && typeName(a) === typeName(b));
}

/** Hive's types as plain tagged objects, so that they survive `postMessage` and IndexedDB. */
export type HiveType = PrimitiveType | ArrayType | MapType | StructType | UnionType;

export type PrimitiveType = SimpleType | DecimalType | SizedTextType;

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

export function isIntegral({ kind }: HiveType): boolean {
  return kind === 'int' || kind === 'bigint' || kind === 'smallint' || kind === 'tinyint';
}

export function isFloating({ kind }: HiveType): boolean {
  return kind === 'double' || kind === 'float';
}

export function isNumeric(type: HiveType): boolean {
  return isIntegral(type) || isFloating(type) || type.kind === 'decimal';
}

export function isText({ kind }: HiveType): boolean {
  return kind === 'string' || kind === 'varchar' || kind === 'char';
}

export function isPrimitive(type: HiveType): type is PrimitiveType {
  return type.kind !== 'array' && type.kind !== 'map' && type.kind !== 'struct' && type.kind !== 'uniontype';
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
    default:
      return type.kind;
  }
}

export function sameType(a: HiveType, b: HiveType): boolean {
  return a === b || (a.kind === b.kind && typeName(a) === typeName(b));
}

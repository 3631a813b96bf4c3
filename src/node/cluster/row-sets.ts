import { ClusterError, type Page, type PageCell } from '../../connection/cluster/hive-server.ts';
import { decimalType, type Field, type HiveType, STRING } from '../../engine/values.ts';
import type { ColumnDesc, RowSet } from './cli-service.ts';

export function fieldOf({ columnName, typeDesc }: ColumnDesc): Field {
  return { name: columnName, type: typeOf(typeDesc) };
}

/** The server sends a complex value as text, and does not say what is in it. So that is a STRING here. */
function typeOf({ types }: ColumnDesc['typeDesc']): HiveType {
  const { type: kind, typeQualifiers } = types[0]?.primitiveEntry ?? {};
  const qualifier = (name: string): number | undefined => typeQualifiers?.qualifiers.get(name)?.i32Value;
  switch (kind) {
    case 'decimal': {
      const precision = qualifier('precision');
      return precision ? decimalType(precision, qualifier('scale') ?? 0) : STRING;
    }
    case 'char':
    case 'varchar': {
      const length = qualifier('characterMaximumLength');
      return length ? { kind, length } : STRING;
    }
    case 'array':
    case 'map':
    case 'struct':
    case 'uniontype':
    case 'user-defined':
    case undefined:
      return STRING;
    default:
      return { kind };
  }
}

export function pageOf({ columns = [], binaryColumns }: RowSet = {}): Page {
  if (binaryColumns?.length) {
    throw new ClusterError('refused', {
      headline: 'The server sent rows in a form that Skep does not read',
      explanation: 'Run SET hive.server2.thrift.resultset.serialize.in.tasks=false first.',
    });
  }
  return columns.map(({ i64Val, doubleVal, binaryVal, boolVal, byteVal, i16Val, i32Val, stringVal }) => {
    if (i64Val) return cellsOf(i64Val, (value) => (typeof value === 'bigint' ? String(value) : value));
    if (doubleVal) return cellsOf(doubleVal, doubleCell);
    if (binaryVal) return cellsOf(binaryVal, (value) => value.toString('base64'));
    return cellsOf<PageCell>((boolVal ?? byteVal ?? i16Val ?? i32Val ?? stringVal)!, (value) => value);
  });
}

function cellsOf<T>(
  { values, nulls }: { values: T[]; nulls: Buffer },
  cellOf: (value: T) => PageCell,
): PageCell[] {
  return values.map((value, row) => (((nulls[row >> 3] ?? 0) >> (row & 7)) & 1 ? null : cellOf(value)));
}

function doubleCell(value: number): PageCell {
  return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : String(value);
}

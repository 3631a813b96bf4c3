import { STATISTIC_KEYS, type Table } from '../../../engine/catalog.ts';
import { typeName } from '../../../engine/values.ts';

/** What the user has typed about a column. */
export interface ColumnForm {
  readonly name: string;
  readonly type: string;
  readonly comment: string;
  readonly isPartition: boolean;
  /** The column's name in the table that is being edited; a new column has none. */
  readonly origin?: string;
}

export interface PropertyForm {
  readonly key: string;
  readonly value: string;
}

export interface AdvancedForm {
  readonly format: string;
  readonly isExternal: boolean;
  readonly isTransactional: boolean;
  readonly location: string;
  readonly fieldDelimiter: string;
  readonly itemDelimiter: string;
  readonly keyDelimiter: string;
  readonly hasHeader: boolean;
  /** Names with commas between them. */
  readonly clusteredBy: string;
  readonly buckets: string;
}

export interface TableForm {
  readonly name: string;
  readonly comment: string;
  readonly columns: readonly ColumnForm[];
  readonly properties: readonly PropertyForm[];
}

export const BLANK_COLUMN: ColumnForm = { name: '', type: 'string', comment: '', isPartition: false };

export const BLANK_TABLE: TableForm = { name: '', comment: '', columns: [BLANK_COLUMN], properties: [] };

export const USUAL_STORAGE: AdvancedForm = {
  format: 'TEXTFILE',
  isExternal: false,
  isTransactional: false,
  location: '',
  // Hive's own \001, which no ordinary text holds.
  fieldDelimiter: '',
  itemDelimiter: '',
  keyDelimiter: '',
  hasHeader: false,
  clusteredBy: '',
  buckets: '',
};

export const USUAL_TYPES = [
  'string',
  'int',
  'bigint',
  'double',
  'decimal(10,2)',
  'boolean',
  'date',
  'timestamp',
  'tinyint',
  'smallint',
  'float',
  'varchar(100)',
  'char(10)',
];

/** Hive keeps these up itself, or they have a field of their own. */
const MANAGED_KEYS = new Set([
  ...STATISTIC_KEYS,
  'comment',
  'transient_lastDdlTime',
  'last_modified_by',
  'last_modified_time',
  'bucketing_version',
]);

export function formOf({ name, storage, properties }: Table): TableForm {
  return {
    name,
    comment: properties.get('comment') ?? '',
    columns: storage.columns.map((column) => ({
      ...BLANK_COLUMN,
      name: column.name,
      origin: column.name,
      type: typeName(column.type),
      comment: column.comment ?? '',
    })),
    properties: [...properties]
      .filter(([key]) => !MANAGED_KEYS.has(key))
      .map(([key, value]) => ({ key, value })),
  };
}

import * as v from 'valibot';
import type { Database, Partition, Table, UserFunction } from '../../../engine/catalog.ts';
import { resolvePath } from '../../../engine/file-system.ts';
import { type HiveType, parseType, typeName } from '../../../engine/values.ts';

/* The shapes of metastore/model.ts. Objects are loose, so that a backup keeps optional fields added since. */

export const PATH = v.pipe(
  v.string(),
  v.check((path) => path !== '' && resolvePath(path, '/') === path, 'It is not a plain, absolute path'),
);

/** As far as a Date reaches. */
export const TIME = v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15));

const TEXTS = v.array(v.string());
const PROPERTIES = v.map(v.string(), v.string());
const COMMENT = v.optional(v.string());
const COLUMN_STATISTICS = v.optional(v.map(v.string(), PROPERTIES));

const TYPE: v.GenericSchema<HiveType> = v.lazy(() => ANY_TYPE);
const FIELDS = v.array(v.looseObject({ name: v.string(), type: TYPE, comment: COMMENT }));

const ANY_TYPE = v.union([
  v.object({ kind: v.literal('array'), element: TYPE }),
  v.object({ kind: v.literal('map'), key: TYPE, value: TYPE }),
  v.object({ kind: v.literal('struct'), fields: FIELDS }),
  v.object({ kind: v.literal('uniontype'), members: v.array(TYPE) }),
  v.custom<HiveType>(isPrimitiveType),
]);

function isPrimitiveType(type: unknown): boolean {
  if (
    !v.is(v.object({ kind: v.pipe(v.string(), v.notValues(['array', 'map', 'struct', 'uniontype'])) }), type)
  )
    return false;
  return parseType(typeName(type as HiveType)).kind === type.kind;
}

const STORAGE = v.looseObject({
  location: v.union([v.literal(''), PATH]),
  columns: FIELDS,
  declaredTypes: v.optional(v.map(v.string(), TYPE)),
  inputFormat: v.string(),
  outputFormat: v.string(),
  serde: v.string(),
  serdeProperties: PROPERTIES,
  buckets: v.optional(
    v.looseObject({
      count: v.pipe(v.number(), v.safeInteger()),
      columns: TEXTS,
      sortedBy: v.array(v.object({ column: v.string(), descending: v.boolean() })),
    }),
  ),
});

const CONSTRAINED = { name: v.string(), columns: TEXTS, enabled: v.boolean(), rely: v.boolean() };
const CONSTRAINT = v.variant('kind', [
  v.looseObject({ ...CONSTRAINED, kind: v.picklist(['primary-key', 'unique', 'not-null']) }),
  v.looseObject({ ...CONSTRAINED, kind: v.literal('foreign-key'), parent: v.string(), parentColumns: TEXTS }),
  v.looseObject({ ...CONSTRAINED, kind: v.picklist(['default', 'check']), expression: v.string() }),
]);

const INDEX = v.looseObject({
  name: v.string(),
  columns: TEXTS,
  type: v.string(),
  tableName: v.string(),
  comment: COMMENT,
  properties: PROPERTIES,
});

export const USER_FUNCTION: v.GenericSchema<unknown, UserFunction> = v.variant('language', [
  v.looseObject({ language: v.literal('hiveql'), parameters: FIELDS, body: v.string() }),
  v.looseObject({ language: v.literal('javascript'), parameters: FIELDS, body: v.string(), returns: TYPE }),
]);

export const DATABASE: v.GenericSchema<unknown, Database> = v.looseObject({
  name: v.string(),
  location: PATH,
  managedLocation: v.optional(PATH),
  owner: v.string(),
  comment: COMMENT,
  properties: PROPERTIES,
  functions: v.optional(PROPERTIES),
  userFunctions: v.optional(v.map(v.string(), USER_FUNCTION)),
});

export const TABLE: v.GenericSchema<unknown, Table> = v.looseObject({
  database: v.string(),
  name: v.string(),
  kind: v.picklist(['managed', 'external', 'view', 'materialized-view']),
  temporary: v.optional(v.literal(false)),
  owner: v.string(),
  created: TIME,
  storage: STORAGE,
  partitionColumns: FIELDS,
  properties: PROPERTIES,
  view: v.optional(
    v.looseObject({ query: v.string(), database: v.string(), rewrite: v.optional(v.boolean()) }),
  ),
  constraints: v.optional(v.array(CONSTRAINT)),
  skew: v.optional(v.looseObject({ columns: TEXTS, values: v.array(TEXTS), asDirectories: v.boolean() })),
  indexes: v.optional(v.array(INDEX)),
  columnStatistics: COLUMN_STATISTICS,
});

export const PARTITION: v.GenericSchema<unknown, Partition> = v.looseObject({
  values: v.array(v.nullable(v.string())),
  storage: STORAGE,
  created: TIME,
  properties: PROPERTIES,
  columnStatistics: COLUMN_STATISTICS,
});

import {
  binary,
  bool,
  byte,
  type Codec,
  double,
  enumOf,
  i16,
  i32,
  i64,
  list,
  mapOfStringTo,
  string,
  struct,
  type ValueOf,
} from './codecs.ts';

// The part of Hive's TCLIService.thrift that Skep uses, with its field names and numbers.

/** HIVE_CLI_SERVICE_PROTOCOL_V8, of Hive 1.2. A server refuses a version newer than its own. */
export const CLIENT_PROTOCOL = 7;
/** HIVE_CLI_SERVICE_PROTOCOL_V6, the first to send rows as columns. */
export const COLUMNAR_PROTOCOL = 5;
export const FETCH_ORIENTATION = { next: 0, first: 4 };
export const FETCH_TYPE = { rows: 0, log: 1 };
export const INFO_TYPE = { productName: 17, productVersion: 18 };

const error = { sqlState: [3, string], errorCode: [4, i32], errorMessage: [5, string] } as const;
const Status = struct(
  { statusCode: [1, enumOf('success', 'success-with-info', 'executing', 'error', 'invalid-handle')] },
  error,
);
const HandleIdentifier = struct({ guid: [1, binary], secret: [2, binary] });
const SessionHandle = struct({ sessionId: [1, HandleIdentifier] });
const OperationHandle = struct({
  operationId: [1, HandleIdentifier],
  operationType: [2, i32],
  hasResultSet: [3, bool],
});
const OperationState = enumOf(
  'initialized',
  'running',
  'finished',
  'canceled',
  'closed',
  'error',
  'unknown',
  'pending',
  'timed-out',
);

const TypeId = enumOf(
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'timestamp',
  'binary',
  'array',
  'map',
  'struct',
  'uniontype',
  'user-defined',
  'decimal',
  'void',
  'date',
  'varchar',
  'char',
  'interval_year_month',
  'interval_day_time',
);
const TypeQualifiers = struct({ qualifiers: [1, mapOfStringTo(struct({}, { i32Value: [1, i32] }))] });
const PrimitiveTypeEntry = struct({ type: [1, TypeId] }, { typeQualifiers: [2, TypeQualifiers] });
const TypeDesc = struct({ types: [1, list(struct({}, { primitiveEntry: [1, PrimitiveTypeEntry] }))] });
const ColumnDesc = struct({ columnName: [1, string], typeDesc: [2, TypeDesc] });

/** `nulls` has a bit for each row, lowest first, and may end early. */
function columnOf<T>(value: Codec<T>): Codec<{ values: T[]; nulls: Buffer }> {
  return struct({ values: [1, list(value)], nulls: [2, binary] });
}

const Column = struct(
  {},
  {
    boolVal: [1, columnOf(bool)],
    byteVal: [2, columnOf(byte)],
    i16Val: [3, columnOf(i16)],
    i32Val: [4, columnOf(i32)],
    i64Val: [5, columnOf(i64)],
    doubleVal: [6, columnOf(double)],
    stringVal: [7, columnOf(string)],
    binaryVal: [8, columnOf(binary)],
  },
);
const RowSet = struct({}, { columns: [3, list(Column)], binaryColumns: [4, binary] });

const status = { status: [1, Status] } as const;
const inSession = { sessionHandle: [1, SessionHandle] } as const;
const ofOperation = { operationHandle: [1, OperationHandle] } as const;
const done = struct(status);
const started = struct(status, { operationHandle: [2, OperationHandle] });
const listing = {
  request: struct(inSession, { schemaName: [3, string], tableName: [4, string] }),
  response: started,
};

export const CALLS = {
  OpenSession: {
    request: struct(
      { client_protocol: [1, i32] },
      { username: [2, string], password: [3, string], configuration: [4, mapOfStringTo(string)] },
    ),
    response: struct(status, { serverProtocolVersion: [2, i32], sessionHandle: [3, SessionHandle] }),
  },
  CloseSession: { request: struct(inSession), response: done },
  GetInfo: {
    request: struct({ ...inSession, infoType: [2, i32] }),
    response: struct(status, { infoValue: [2, struct({}, { stringValue: [1, string] })] }),
  },
  ExecuteStatement: {
    request: struct({ ...inSession, statement: [2, string], runAsync: [4, bool] }),
    response: started,
  },
  GetSchemas: { request: struct(inSession), response: started },
  GetTables: listing,
  GetColumns: listing,
  GetOperationStatus: {
    request: struct({ ...ofOperation, getProgressUpdate: [2, bool] }),
    response: struct(status, {
      operationState: [2, OperationState],
      ...error,
      hasResultSet: [9, bool],
      progressUpdateResponse: [10, struct({ progressedPercentage: [3, double] })],
    }),
  },
  GetResultSetMetadata: {
    request: struct(ofOperation),
    response: struct(status, { schema: [2, struct({ columns: [1, list(ColumnDesc)] })] }),
  },
  FetchResults: {
    request: struct({ ...ofOperation, orientation: [2, i32], maxRows: [3, i64], fetchType: [4, i16] }),
    response: struct(status, { results: [3, RowSet] }),
  },
  CancelOperation: { request: struct(ofOperation), response: done },
  CloseOperation: { request: struct(ofOperation), response: done },
};

export type CallName = keyof typeof CALLS;
export type Request<Name extends CallName> = ValueOf<(typeof CALLS)[Name]['request']>;
export type Response<Name extends CallName> = ValueOf<(typeof CALLS)[Name]['response']>;
export type SessionHandle = ValueOf<typeof SessionHandle>;
export type OperationHandle = ValueOf<typeof OperationHandle>;
export type ColumnDesc = ValueOf<typeof ColumnDesc>;
export type RowSet = ValueOf<typeof RowSet>;
export type ServerError = Omit<ValueOf<typeof Status>, 'statusCode'>;

import { randomBytes } from 'node:crypto';
import { type CallName, FETCH_ORIENTATION, FETCH_TYPE } from '../cli-service.ts';

/** The server sends no more at once, whatever is asked for. */
const PAGE_ROWS = 700;
const OK = { statusCode: 'success' };
const WIRE_COLUMNS = {
  boolean: 'boolVal',
  int: 'i32Val',
  bigint: 'i64Val',
  float: 'doubleVal',
  double: 'doubleVal',
  binary: 'binaryVal',
};
const BLANKS = { boolVal: false, stringVal: '', binaryVal: Buffer.alloc(0) };

/** What a statement does. One that is not scripted succeeds without rows. */
export interface Behaviour {
  /** Each as `name type`. */
  readonly columns?: readonly string[];
  readonly rows?: readonly (readonly unknown[])[];
  readonly error?: string;
  /** `run` goes on until it is cancelled; `hang` never answers; `crash` takes the server down. */
  readonly fate?: 'run' | 'hang' | 'crash';
}

function columnDescription(column: string) {
  const [columnName, type, precision, scale] = column.split(/[ (,)]/);
  const qualifiers = new Map(
    Object.entries(precision ? { precision: { i32Value: +precision }, scale: { i32Value: +scale } } : {}),
  );
  return { columnName, typeDesc: { types: [{ primitiveEntry: { type, typeQualifiers: { qualifiers } } }] } };
}

function wireColumn(column: string, cells: readonly unknown[]) {
  const kind = WIRE_COLUMNS[column.split(' ')[1]] ?? 'stringVal';
  // As with Java's BitSet, it ends at the last NULL.
  const nulls = Buffer.alloc((cells.lastIndexOf(null) >> 3) + 1);
  for (const [row, cell] of cells.entries()) if (cell === null) nulls[row >> 3] |= 1 << (row & 7);
  return { [kind]: { values: cells.map((cell) => cell ?? BLANKS[kind] ?? 0), nulls } };
}

function listing(rows: readonly (readonly unknown[])[]): Behaviour {
  return { columns: rows[0].map((_, at) => `c${at} string`), rows };
}

/** TCLIService with scripted statements, and one table, `default.bees`. */
export class MockService {
  readonly script = new Map<string, Behaviour>();
  /** Every statement that has arrived. */
  readonly statements: string[] = [];
  readonly sessions = new Map();
  readonly operations = new Map();
  rowsSent = 0;

  crash() {
    this.sessions.clear();
    this.operations.clear();
  }

  answer(name: CallName, request) {
    const keyOf = (id) => id?.guid.toString('hex');
    const [session, key] = [
      keyOf(request.sessionHandle?.sessionId),
      keyOf(request.operationHandle?.operationId),
    ];
    const operation = this.operations.get(key);
    if (session && !this.sessions.has(session))
      return { status: { statusCode: 'error', errorMessage: `Invalid SessionHandle: ${session}` } };
    if (key && !operation)
      return { status: { statusCode: 'error', errorMessage: `Invalid OperationHandle: ${key}` } };
    const id = { guid: randomBytes(16), secret: randomBytes(16) };
    const start = (behaviour: Behaviour) => {
      this.operations.set(keyOf(id), { ...behaviour, session, position: 0, log: ['INFO  : Compiling'] });
      return {
        status: OK,
        operationHandle: { operationId: id, operationType: 0, hasResultSet: 'columns' in behaviour },
      };
    };
    switch (name) {
      case 'OpenSession':
        this.sessions.set(keyOf(id), request.configuration);
        return { status: OK, serverProtocolVersion: 7, sessionHandle: { sessionId: id } };
      case 'CloseSession':
        this.sessions.delete(session);
        for (const [other, open] of this.operations)
          if (open.session === session) this.operations.delete(other);
        return { status: OK };
      case 'GetInfo':
        return { status: OK, infoValue: { stringValue: request.infoType === 17 ? 'Mock Hive' : '1' } };
      case 'GetSchemas':
        return start(listing([['default']]));
      case 'GetTables':
        return start(
          listing([
            ['', 'default', 'bees', 'TABLE'],
            ['', 'defaulx', 'wasps', 'TABLE'],
          ]),
        );
      case 'GetColumns':
        return start(
          listing([[null, 'default', 'bees', 'weight', '3', 'DECIMAL', '6', null, '2', null, null, 'grams']]),
        );
      case 'ExecuteStatement': {
        const behaviour = this.script.get(request.statement) ?? {};
        this.statements.push(request.statement);
        if (behaviour.fate === 'crash') this.crash();
        return behaviour.fate === 'crash' || behaviour.fate === 'hang' ? undefined : start(behaviour);
      }
      case 'GetOperationStatus':
        if (operation.error)
          return {
            status: OK,
            operationState: 'error',
            errorMessage: operation.error,
            errorCode: 10_001,
            sqlState: '42S02',
          };
        if (operation.fate === 'run')
          return {
            status: OK,
            operationState: 'running',
            progressUpdateResponse: { progressedPercentage: 0.5 },
          };
        return { status: OK, operationState: operation.isCancelled ? 'canceled' : 'finished' };
      case 'GetResultSetMetadata':
        return { status: OK, schema: { columns: operation.columns.map(columnDescription) } };
      case 'FetchResults':
        return { status: OK, results: { columns: this.#fetch(operation, request) } };
      case 'CancelOperation':
        Object.assign(operation, { fate: undefined, isCancelled: true });
        return { status: OK };
      case 'CloseOperation':
        this.operations.delete(key);
        return { status: OK };
    }
  }

  #fetch(operation, { fetchType, orientation, maxRows }) {
    if (fetchType === FETCH_TYPE.log) return [wireColumn('line string', operation.log.splice(0))];
    if (orientation === FETCH_ORIENTATION.first) operation.position = 0;
    const rows = operation.rows.slice(operation.position, operation.position + Math.min(maxRows, PAGE_ROWS));
    operation.position += rows.length;
    this.rowsSent += rows.length;
    return operation.columns.map((column, at) =>
      wireColumn(
        column,
        rows.map((row) => row[at]),
      ),
    );
  }
}

/** A result of one column that counts from 0. */
export function counting(rowCount: number): Behaviour {
  return { columns: ['n int'], rows: Array.from({ length: rowCount }, (_, row) => [row]) };
}

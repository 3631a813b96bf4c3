import type { Fold } from '../functions/definition.ts';
import type { Table } from '../metastore/model.ts';
import { BIGINT, INT, STRING } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import { assign, passThrough, projected } from './build.ts';
import { idsOf, newColumn } from './columns.ts';
import { type Column, type Expression, literal } from './expression.ts';
import { type Aggregate, columnsOf, type Plan, type Scan, type Union } from './plan.ts';

/** A column of a table's files that a query's column is read from. */
export interface Origin {
  readonly table: Table;
  /** Among the table's stored columns. */
  readonly column: number;
}

/** A plan with three more columns: the place of a value's origin in the list of origins, its file, and its row there. */
export interface Traced {
  readonly plan: Plan;
  readonly marks: readonly Column[];
}

const MARK_TYPES = [INT, STRING, BIGINT];

const FIRST: Fold<Value | undefined> = {
  start: () => undefined,
  add: (state, value: Value) => (state === undefined ? value : state),
  merge: (state, later) => (state === undefined ? later : state),
  result: (state) => state ?? null,
};

function extended(plan: Plan, expressions: readonly Expression[]): Traced {
  const added = expressions.map((expression) => assign(expression));
  return {
    plan: projected(plan, [...columnsOf(plan).map(passThrough), ...added]),
    marks: added.map(({ column }) => column),
  };
}

function traceScan(scan: Scan, wanted: Column, origins: Origin[]): Traced | undefined {
  const { origin } = scan.columns.find(({ column }) => column.id === wanted.id)!;
  if (origin.kind !== 'stored') return undefined;
  const [file, row] = [newColumn('file', STRING), newColumn('row', BIGINT)];
  const columns: Scan['columns'] = [
    ...scan.columns,
    { column: file, origin: { kind: 'file-name' } },
    { column: row, origin: { kind: 'row-number' } },
  ];
  return extended({ ...scan, columns }, [
    literal(origins.push({ table: scan.table, column: origin.index }) - 1, INT),
    file,
    row,
  ]);
}

/** A group's key is traced to the first of its rows. */
function traceGroups(plan: Aggregate, wanted: Column, origins: Origin[]): Traced | undefined {
  const key = plan.keys.find(({ column }) => column.id === wanted.id);
  const below = key && traceColumn(plan.input, key.expression, origins);
  if (!below) return undefined;
  const firsts = below.marks.map((mark) => ({
    column: newColumn(mark.name, mark.type),
    name: 'first',
    args: [mark],
    distinct: false,
    bound: { parameters: [mark.type], returns: mark.type, fold: FIRST, takesNulls: true },
  }));
  return {
    plan: { ...plan, input: below.plan, aggregates: [...plan.aggregates, ...firsts] },
    marks: firsts.map(({ column }) => column),
  };
}

function traceUnion(plan: Union, wanted: Column, origins: Origin[]): Traced {
  const position = plan.columns.findIndex(({ id }) => id === wanted.id);
  const inputs = plan.inputs.map((input) => {
    const columns = columnsOf(input);
    const below =
      traceColumn(input, columns[position]!, origins) ??
      extended(
        input,
        MARK_TYPES.map((type) => literal(null, type)),
      );
    return projected(below.plan, [...columns, ...below.marks].map(passThrough));
  });
  const marks = MARK_TYPES.map((type) => newColumn('mark', type));
  return { plan: { ...plan, inputs, columns: [...plan.columns, ...marks] }, marks };
}

/** Follows a column down to the files that it is read from. Nothing if the query computes it. */
export function traceColumn(plan: Plan, wanted: Expression, origins: Origin[]): Traced | undefined {
  if (wanted.kind !== 'column' || !idsOf(plan).has(wanted.id)) return undefined;
  switch (plan.kind) {
    case 'values':
    case 'transform':
      return undefined;
    case 'scan':
      return traceScan(plan, wanted, origins);
    case 'aggregate':
      return traceGroups(plan, wanted, origins);
    case 'union':
      return traceUnion(plan, wanted, origins);
    case 'project': {
      const below = traceColumn(
        plan.input,
        plan.assignments.find(({ column }) => column.id === wanted.id)!.expression,
        origins,
      );
      return (
        below && {
          ...below,
          plan: projected(below.plan, [...plan.assignments, ...below.marks.map(passThrough)]),
        }
      );
    }
    case 'join': {
      const side = idsOf(plan.left).has(wanted.id) ? 'left' : 'right';
      const below = traceColumn(plan[side], wanted, origins);
      return below && { ...below, plan: { ...plan, [side]: below.plan } };
    }
    default: {
      const below = traceColumn(plan.input, wanted, origins);
      return below && { ...below, plan: { ...plan, input: below.plan } };
    }
  }
}

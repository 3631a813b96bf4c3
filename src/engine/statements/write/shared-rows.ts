import { analyzeQuery } from '../../analyzer/query.ts';
import { ORC } from '../../formats/storage-formats.ts';
import { joinPath } from '../../hdfs/path.ts';
import type { Table } from '../../metastore/model.ts';
import { isVolatile } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { expressionsOf, someOperator } from '../../plan/traverse.ts';
import { uniqueId } from '../../storage/unique-id.ts';
import type { Query, Select, Source, SubquerySource, TableSource } from '../../syntax/tree/query.ts';
import type { Insert } from '../../syntax/tree/write.ts';
import { type Field, isInterval, isPrimitive, STRING } from '../../types/type.ts';
import type { StatementContext } from '../context.ts';
import { inputBytes } from '../run-plan.ts';
import { scratchDirectory } from '../session-state.ts';

type Leaf = TableSource | SubquerySource;

/** Rows that a multi-insert must draw once, and the temporary table that is to hold them. */
export interface SharedRows {
  readonly plan: Plan;
  readonly table: Table;
}

function mapLeaves(source: Source, change: (leaf: Leaf) => Source): Source {
  if (source.kind === 'lateral-view' || source.kind === 'matchpath')
    return { ...source, input: mapLeaves(source.input, change) };
  if (source.kind === 'unique-join') {
    const inputs = source.inputs.map((input) => ({ ...input, source: mapLeaves(input.source, change) }));
    return { ...source, inputs };
  }
  if (source.kind !== 'join') return change(source);
  return { ...source, left: mapLeaves(source.left, change), right: mapLeaves(source.right, change) };
}

/** A branch is a SELECT, perhaps within the statement's WITH. */
function mapSelect(query: Query, change: (select: Select) => Select): Query {
  return query.kind === 'with'
    ? { ...query, query: mapSelect(query.query, change) }
    : change(query as Select);
}

function scratchTable(fields: readonly Field[], { session, database, user, now }: StatementContext): Table {
  const name = `shared_${uniqueId().toLowerCase()}`;
  const columns = fields.map((field) => (field.type.kind === 'void' ? { ...field, type: STRING } : field));
  const storage = {
    ...ORC,
    location: joinPath(scratchDirectory(session), name),
    columns,
    serdeProperties: new Map(),
  };
  const properties = new Map([['orc.compress', 'NONE']]);
  return {
    database,
    name,
    kind: 'managed',
    temporary: true,
    owner: user,
    created: now,
    storage,
    partitionColumns: [],
    properties,
  };
}

function isRandom(plan: Plan): boolean {
  return someOperator(plan, (operator) => expressionsOf(operator).some(isVolatile));
}

/** Below this size, reading the source again for each branch is cheaper than a temporary table. */
const LEAST_SHARED_BYTES = 1 << 20;

function isCostly(plan: Plan, fields: readonly Field[], context: StatementContext): boolean {
  const isStorable = ({ type }: Field): boolean =>
    isPrimitive(type) && type.kind !== 'void' && !isInterval(type);
  return (
    fields.every(isStorable) &&
    someOperator(plan, ({ kind }) => kind === 'aggregate') &&
    inputBytes(plan, context) >= LEAST_SHARED_BYTES
  );
}

/**
 * Each branch of a multi-insert reads FROM anew, which gives the same rows unless they are random. Random ones are
 * read from a temporary table instead, so that branches on `r < 0.8` and `r >= 0.8` part them cleanly. So are the
 * groups of a subquery, which cost more to make than to store.
 */
export function shareRows(
  statement: Insert,
  context: StatementContext,
): { statement: Insert; shared: SharedRows[] } {
  const shared: SharedRows[] = [];
  if (statement.branches.length === 1) return { statement, shared };
  const replacements = new Map<Leaf, Source>();

  function replacementOf(from: Leaf, branch: Query): Source {
    const { span } = from;
    const items = [{ expression: { kind: 'star', span } as const, aliases: [], span }];
    const everything = mapSelect(branch, () => ({
      kind: 'select',
      distinct: false,
      items,
      from,
      windows: [],
      span,
    }));
    const { plan, fields } = analyzeQuery(everything, context);
    if (!isRandom(plan) && !isCostly(plan, fields, context)) return from;
    const table = scratchTable(fields, context);
    shared.push({ plan, table });
    const alias = from.kind === 'table' ? (from.alias ?? from.table.name) : from.alias;
    return {
      kind: 'table',
      table: { name: { text: table.name, written: table.name, span }, span },
      alias,
      span,
    };
  }

  const branches = statement.branches.map((branch) => {
    const replaced = (leaf: Leaf): Source => {
      if (!replacements.has(leaf)) replacements.set(leaf, replacementOf(leaf, branch.query));
      return replacements.get(leaf)!;
    };
    return {
      ...branch,
      query: mapSelect(branch.query, (select) => ({ ...select, from: mapLeaves(select.from!, replaced) })),
    };
  });
  return { statement: { ...statement, branches }, shared };
}

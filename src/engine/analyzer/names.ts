import type { Expression } from '../plan/expression.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { ColumnNode, ExpressionNode, FieldNode, StarNode } from '../syntax/tree/query.ts';
import { arrayType, type HiveType, typeName } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Clause } from './analysis.ts';
import { folded } from './fold.ts';
import {
  ambiguousNameError,
  repeatedColumnError,
  NO_FROM,
  unknownColumnError,
  unknownTableError,
} from './name-errors.ts';
import type { ScopeColumn } from './scope.ts';
import { listNames, suggesting } from './suggestions.ts';

/** A use of a column. In a grouped query it is remembered, since it may turn out not to be a key. */
export function referTo(
  { column, table, name }: ScopeColumn,
  node: ColumnNode | FieldNode | StarNode,
  clause: Clause,
): Expression {
  clause.analysis.context.onResolved?.(node.span, table, name);
  return clause.grouping ? clause.grouping.use(column, node) : column;
}

function findColumn(node: ColumnNode, clause: Clause): Expression | undefined {
  const { name } = node;
  const alias = clause.aliases?.get(name.text);
  if (alias) return alias;
  const named = clause.scope.find(name.text);
  // After GROUP BY only keys can be named, so a key is not ambiguous with a namesake that is no key.
  const found =
    named.length > 1 ? named.filter(({ column }) => clause.grouping?.keeps(column) ?? true) : named;
  if (named.length > 1 && found.length !== 1) throw ambiguousNameError(name, named, clause.analysis);
  if (found[0]) return referTo(found[0], node, clause);
  return name.text === 'grouping__id' ? clause.grouping?.id : undefined;
}

export function resolveColumn(node: ColumnNode, clause: Clause, isQualifier = false): Expression {
  const found = findColumn(node, clause) ?? (clause.outer && findColumn(node, withoutAliases(clause.outer)));
  if (found) return found;
  throw isQualifier ? unknownTableError(node.name, clause) : unknownColumnError(node.name, clause);
}

function withoutAliases(clause: Clause): Clause {
  return { ...clause, aliases: undefined };
}

/** `table.column`, unless the first name is no table's, or a struct of that name fits better. */
function findQualified(table: string, node: FieldNode, clause: Clause): Expression | undefined {
  const clauses = [clause, clause.outer].filter((each) => each?.scope.tables.includes(table)) as Clause[];
  for (const each of clauses) {
    const [found, rival] = each.scope.find(node.name.text, table);
    if (rival) throw repeatedColumnError(node.name.text, table, node.name.span, clause.analysis);
    if (found) return referTo(found, node, each);
  }
  const [nearest] = clauses;
  if (!nearest || clause.scope.find(table).length > 0) return undefined;
  const columns = nearest.scope.star(table).map(({ name }) => name);
  throw clause.analysis.error(`Invalid column reference '${node.name.written}'`, {
    code: 10002,
    ...suggesting(
      node.name,
      columns,
      `${table} has no column ${node.name.text}.`,
      `It has ${listNames(columns)}.`,
    ),
  });
}

/** The `table` of `database.table.column`, if the statement reads that table and nothing else has the database's name. */
function tableAfterDatabase(node: ExpressionNode, { scope, analysis }: Clause): string | undefined {
  if (node.kind !== 'field' || node.target.kind !== 'column') return undefined;
  const [first, second] = [node.target.name.text, node.name.text];
  if (scope.tables.includes(first) || scope.find(first).length > 0) return undefined;
  const { tables } = analysis.surroundings.progress;
  if (![...tables].some(({ database, name }) => database === first && name === second)) return undefined;
  analysis.report({
    kind: 'not-in-hive-3',
    feature: 'database-before-column',
    name: first,
    span: node.target.span,
  });
  return second;
}

interface FieldAccess {
  readonly type: HiveType;
  readonly read: (value: Value) => Value;
}

/** A field of an array of structs is the array of that field. */
function accessField(type: HiveType, name: Name, clause: Clause): FieldAccess {
  if (type.kind === 'array' && (type.element.kind === 'struct' || type.element.kind === 'array')) {
    const inner = accessField(type.element, name, clause);
    return {
      type: arrayType(inner.type),
      read: (items) => (items as Value[]).map((item) => (item === null ? null : inner.read(item))),
    };
  }
  if (type.kind !== 'struct') {
    const advice = type.kind === 'map' ? ` Look up a key with ['${name.written}'].` : '';
    throw clause.analysis.error(
      `. Operator is only supported on struct or list of struct types '${name.written}'`,
      {
        code: 10042,
        span: name.span,
        explanation: `What stands before the dot is ${typeName(type)}, which has no fields.${advice}`,
      },
    );
  }
  const names = type.fields.map((field) => field.name.toLowerCase());
  const index = names.indexOf(name.text);
  if (index >= 0)
    return { type: type.fields[index]!.type, read: (struct) => (struct as Value[])[index] ?? null };
  throw clause.analysis.error(
    `cannot find field ${name.written} in [${listNames(names)}]`,
    suggesting(name, names, `The struct has no field ${name.text}.`),
  );
}

export function resolveField(node: FieldNode, clause: Clause): Expression {
  const { target, name } = node;
  const table = target.kind === 'column' ? target.name.text : tableAfterDatabase(target, clause);
  const qualified = table && findQualified(table, node, clause);
  if (qualified) return qualified;
  const struct =
    target.kind === 'column'
      ? resolveColumn(target, clause, true)
      : clause.analysis.descend.expression(target, clause);
  const { type, read } = accessField(struct.type, name, clause);
  return folded({ kind: 'call', name: `.${name.text}`, args: [struct], type, body: read });
}

export function expandStar(node: StarNode, { scope, analysis }: Clause): ScopeColumn[] {
  const { table } = node;
  if (table && !scope.tables.includes(table.text)) {
    throw analysis.error(`Invalid table alias '${table.written}'`, {
      code: 10009,
      ...suggesting(table, scope.tables, `No table in FROM is called ${table.text}.`),
    });
  }
  const columns = scope.star(table?.text);
  if (columns.length > 0) return columns;
  throw analysis.error("Invalid column reference '*'", {
    span: node.span,
    explanation: NO_FROM,
  });
}

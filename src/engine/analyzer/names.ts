import type { Expression } from '../plan/expression.ts';
import type { ColumnNode, FieldNode, StarNode } from '../syntax/tree/expression.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { HiveError } from '../types/error.ts';
import { arrayType, type HiveType, typeName } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Clause } from './clause.ts';
import { analyzeExpression } from './expression.ts';
import { folded } from './fold.ts';
import type { ScopeColumn } from './scope.ts';
import { listNames, spelled, suggesting } from './suggestions.ts';

/** A use of a column. In a grouped query it is remembered, since it may turn out not to be a key. */
export function referTo(
  { column }: ScopeColumn,
  node: ColumnNode | FieldNode | StarNode,
  clause: Clause,
): Expression {
  return clause.grouping ? clause.grouping.use(column, node) : column;
}

function namesOf(columns: readonly ScopeColumn[]): string[] {
  return columns.map(({ name }) => name);
}

function ambiguous(name: Name, found: readonly ScopeColumn[], { analysis }: Clause): HiveError {
  const spellings = found.flatMap(({ table }) => (table ? [`${spelled(table)}.${spelled(name.text)}`] : []));
  return analysis.error(`Column ${name.text} Found in more than One Tables/Subqueries`, {
    span: name.span,
    explanation: `Say which one you mean: ${spellings.join(' or ')}.`,
    fix: spellings[0]
      ? { kind: 'edit', label: `Use ${spellings[0]}`, span: name.span, text: spellings[0] }
      : undefined,
  });
}

function findColumn(node: ColumnNode, clause: Clause): Expression | undefined {
  const { name } = node;
  const alias = clause.aliases?.get(name.text);
  if (alias) return alias;
  const named = clause.scope.find(name.text);
  // Above the groups, a key has no rival in a column that is not one.
  const found =
    named.length > 1 ? named.filter(({ column }) => clause.grouping?.keeps(column) ?? true) : named;
  if (named.length > 1 && found.length !== 1) throw ambiguous(name, named, clause);
  if (found[0]) return referTo(found[0], node, clause);
  return name.text === 'grouping__id' ? clause.grouping?.id : undefined;
}

function unknownName(name: Name, clause: Clause, isQualifier: boolean): HiveError {
  const { analysis, scope } = clause;
  const columns = [...namesOf(scope.star()), ...(clause.aliases?.keys() ?? [])];
  const headline = `Invalid table alias or column reference '${name.written}': (possible column names are: ${listNames(columns)})`;
  const refuse = (details: ReturnType<typeof suggesting>): HiveError =>
    analysis.error(headline, { code: 10004, span: name.span, ...details });
  if (isQualifier) {
    const known = `The tables here are called ${listNames(scope.tables)}. A table with an alias goes by that alone.`;
    const problem = `No table is called ${name.text} in ${clause.name}.`;
    const details = suggesting(name, scope.tables, problem, scope.tables.length > 0 ? known : '');
    if (!clause.isJoinCondition) return refuse(details);
    return analysis.error(`Invalid table alias '${name.written}'`, { code: 10009, ...details });
  }
  if (clause.laterAliases?.includes(name.text)) {
    return refuse({
      explanation: `${name.text} is an alias from the select list, which ${clause.name} cannot see. Repeat its expression here, or select from a subquery.`,
    });
  }
  const asText = `If you meant text, put it in quotes: '${name.written}'.`;
  return refuse(suggesting(name, columns, `There is no column ${name.text}.`, asText));
}

export function resolveColumn(node: ColumnNode, clause: Clause, isQualifier = false): Expression {
  const found = findColumn(node, clause) ?? (clause.outer && findColumn(node, withoutAliases(clause.outer)));
  if (found) return found;
  const { name } = node;
  if (!clause.scope.tables.includes(name.text)) throw unknownName(name, clause, isQualifier);
  throw clause.analysis.error(`Invalid column reference '${name.written}'`, {
    code: 10002,
    span: name.span,
    explanation: `${name.text} is a table. Name one of its columns, as in ${name.text}.${clause.scope.star(name.text)[0]?.name}.`,
  });
}

function withoutAliases(clause: Clause): Clause {
  return { ...clause, aliases: undefined };
}

/** `table.column`, unless the first name is no table's, or a struct of that name fits better. */
function findQualified(table: string, node: FieldNode, clause: Clause): Expression | undefined {
  const clauses = [clause, clause.outer].filter((each) => each?.scope.tables.includes(table)) as Clause[];
  for (const each of clauses) {
    const [found] = each.scope.find(node.name.text, table);
    if (found) return referTo(found, node, each);
  }
  const [nearest] = clauses;
  if (!nearest || clause.scope.find(table).length > 0) return undefined;
  const columns = namesOf(nearest.scope.star(table));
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
  const qualified = target.kind === 'column' && findQualified(target.name.text, node, clause);
  if (qualified) return qualified;
  const struct =
    target.kind === 'column' ? resolveColumn(target, clause, true) : analyzeExpression(target, clause);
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
    explanation: '* stands for the columns of the tables in FROM, and there are none.',
  });
}

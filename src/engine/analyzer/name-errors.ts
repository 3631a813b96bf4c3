import { findFunction } from '../functions/registry.ts';
import type { Name } from '../syntax/tree/name.ts';
import type { ExpressionNode } from '../syntax/tree/query.ts';
import type { HiveError, HiveErrorDetails, Span } from '../types/error.ts';
import type { Analysis, Clause } from './analysis.ts';
import type { ScopeColumn } from './scope.ts';
import { listNames, spelled, suggesting } from './suggestions.ts';

const OUT_OF_REACH = {
  explanation:
    'A subquery can use the columns of the query directly around it, and only in its own WHERE, ON or HAVING: not in its select list, a UNION or a deeper subquery.',
};

const MISSING_VIRTUAL_COLUMNS = new Map([
  ['grouping__id', 'GROUPING__ID needs GROUPING SETS, ROLLUP or CUBE.'],
  ['row__id', 'Skep does not support ROW__ID: its transactional tables have no delta files.'],
]);

export function repeatedColumnError(name: string, table: string, span: Span, analysis: Analysis): HiveError {
  return analysis.error(`Ambiguous column reference ${name} in ${table}`, {
    code: 10007,
    span,
    explanation: `${table} has two columns called ${name}. Give one of them another name with AS.`,
  });
}

export function ambiguousNameError(
  { text, span }: Name,
  found: readonly ScopeColumn[],
  analysis: Analysis,
): HiveError {
  const tables = [...new Set(found.flatMap(({ table }) => table ?? []))];
  if (tables.length < 2) return repeatedColumnError(text, tables[0] ?? 'FROM', span, analysis);
  const spellings = tables.map((table) => `${spelled(table)}.${spelled(text)}`);
  return analysis.error(`Column ${text} Found in more than One Tables/Subqueries`, {
    span,
    explanation: `Say which one you mean: ${spellings.join(' or ')}.`,
    fix: { kind: 'edit', label: `Use ${spellings[0]}`, span, text: spellings[0]! },
  });
}

/** Whether a clause sees groups and not rows. An aggregate later in the select list counts; ordering clauses do not. */
function isAboveGroups({ name, grouping, selectList = [] }: Clause): boolean {
  if (!grouping || name.endsWith(' BY')) return false;
  return grouping.isActive || selectList.some(({ expression }) => holdsAggregate(expression));
}

function holdsAggregate(node: ExpressionNode): boolean {
  if (node.kind === 'cast') return holdsAggregate(node.operand);
  if (node.kind !== 'call') return false;
  return (!node.over && findFunction(node.name.text)?.kind === 'aggregate') || node.args.some(holdsAggregate);
}

function columnNames({ scope, aliases }: Clause): string[] {
  return [...new Set([...scope.star().map(({ name }) => name), ...(aliases?.keys() ?? [])])];
}

/** Hive has three numbers for a name that it does not know, by where the name stands. */
function invalidReference(name: Name, details: HiveErrorDetails, clause: Clause): HiveError {
  const { written, span } = name;
  if (clause.isJoinCondition && details !== OUT_OF_REACH)
    return clause.analysis.error(`Invalid table alias '${written}'`, { code: 10009, span, ...details });
  if (isAboveGroups(clause))
    return clause.analysis.error(`Expression not in GROUP BY key '${written}'`, {
      code: 10025,
      span,
      ...details,
    });
  return clause.analysis.error(
    `Invalid table alias or column reference '${name.written}': (possible column names are: ${listNames(columnNames(clause))})`,
    { code: 10004, span: name.span, ...details },
  );
}

export const NO_FROM =
  'The query has no FROM, so it has no columns. Is only a part of it selected, or does a semicolon end it too soon?';

function lacksFrom({ selectList, scope, aliases }: Clause): boolean {
  return selectList !== undefined && scope.columns.length === 0 && !aliases?.size;
}

/** For the `t` of `t.a`. */
export function unknownTableError(name: Name, clause: Clause): HiveError {
  const { tables } = clause.scope;
  if (clause.analysis.surroundings.enclosing.some((scope) => scope.tables.includes(name.text))) {
    return invalidReference(name, OUT_OF_REACH, clause);
  }
  if (lacksFrom(clause)) return invalidReference(name, { explanation: NO_FROM }, clause);
  const problem = `${clause.name[0]!.toUpperCase()}${clause.name.slice(1)} can see no table called ${name.text}.`;
  const known = `It can see ${listNames(tables)}. A table with an alias goes by that alone.`;
  const details = suggesting(name, tables, problem, tables.length > 0 ? known : '');
  return invalidReference(name, details, clause);
}

function explainAlias(
  { text, span }: Name,
  { selectList, name, analysis }: Clause,
): HiveErrorDetails | undefined {
  const node = selectList?.find(({ aliases }) => aliases[0]?.text === text)?.expression;
  if (!node || (node.span.start <= span.start && span.end <= node.span.end)) return undefined;
  const written = analysis.textOf(node.span);
  const isOperator = node.kind === 'call' && !node.parenthesized && node.name.span.start !== node.span.start;
  return {
    explanation: `${text} is an alias, which ${name} cannot see. Repeat its expression here, or select from a subquery.`,
    fix: {
      kind: 'edit',
      label: 'Repeat the expression',
      span,
      text: isOperator && name !== 'GROUP BY' ? `(${written})` : written,
    },
  };
}

/** Whether a name, such as `NY` or `F`, is more likely text without its quotes than a misspelt column. */
function looksLikeText({ written }: Name): boolean {
  return /^[A-Z]{1,2}$/.test(written);
}

export function unknownColumnError(name: Name, clause: Clause): HiveError {
  const { scope, analysis } = clause;
  if (scope.tables.includes(name.text)) {
    return analysis.error(`Invalid column reference '${name.written}'`, {
      code: 10002,
      span: name.span,
      explanation: `${name.text} is a table. Name one of its columns, as in ${name.text}.${scope.star(name.text)[0]?.name}.`,
    });
  }
  if (analysis.surroundings.enclosing.some((outer) => outer.find(name.text).length > 0)) {
    return invalidReference(name, OUT_OF_REACH, clause);
  }
  const explanation = MISSING_VIRTUAL_COLUMNS.get(name.text);
  if (explanation) return invalidReference(name, { explanation }, clause);
  const asText = `If you meant text, put it in quotes: '${name.written}'.`;
  if (lacksFrom(clause)) return invalidReference(name, { explanation: `${NO_FROM} ${asText}` }, clause);
  const details =
    explainAlias(name, clause) ??
    suggesting(
      name,
      looksLikeText(name) ? [] : columnNames(clause),
      `There is no column ${name.text}.`,
      asText,
    );
  return invalidReference(name, details, clause);
}

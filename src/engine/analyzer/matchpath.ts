import type { BoundTableFunction } from '../functions/definition.ts';
import { pathLengths, type PathStep } from '../functions/tables/match-paths.ts';
import { ascending, assign, projected } from '../plan/build.ts';
import { newColumn } from '../plan/columns.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Plan, SortKey } from '../plan/plan.ts';
import { parseStatement } from '../syntax/parse.ts';
import type { ExpressionNode, MatchPath } from '../syntax/tree/query.ts';
import { comparatorFor } from '../types/compare.ts';
import type { HiveError, Span } from '../types/error.ts';
import { arrayType, structType } from '../types/type.ts';
import type { Value } from '../types/value.ts';
import type { Analysis, Clause } from './analysis.ts';
import { applyBuiltIn, bindFunction, builtIn } from './binding.ts';
import { analyzeExpression } from './expression.ts';
import { type Relation, Scope } from './scope.ts';
import { sortKey } from './windows.ts';
import { withinStoredText } from './stored-text.ts';

// matchpath gathers each partition into an array, makes a row of each path in it, and selects from those rows.

/** A row as it is gathered: its columns, whether each symbol holds, and its sort keys. */
type GatheredRow = readonly [columns: Value[], truths: Value[], keys: Value[]];

function misuse(problem: string, span: Span, analysis: Analysis): HiveError {
  return analysis.error(`MatchPath: ${problem}`, {
    span,
    explanation:
      "Its arguments are a pattern, a name and a condition for each symbol, and a select list: arg1('LATE.LATE+'), arg2('LATE'), arg3(delay > 15), arg4('day, size(tpath) AS days').",
  });
}

function constantText(node: ExpressionNode, clause: Clause): string {
  const text = analyzeExpression(node, clause);
  if (text.kind === 'literal' && typeof text.value === 'string') return text.value;
  throw misuse('this argument must be a constant string', node.span, clause.analysis);
}

function analyzePattern(
  { args, span }: MatchPath,
  clause: Clause,
): { steps: PathStep[]; conditions: Expression[] } {
  const { analysis } = clause;
  if (args.length < 4 || args.length % 2 === 1) throw misuse('wrong number of arguments', span, analysis);
  const pairs = args.slice(1, -1);
  const names = pairs.filter((_, at) => at % 2 === 0).map((node) => constantText(node, clause).toLowerCase());
  const conditions = pairs
    .filter((_, at) => at % 2 === 1)
    .map((node) => {
      const condition = analyzeExpression(node, clause);
      if (condition.type.kind === 'boolean') return condition;
      throw misuse('this argument must be a condition', node.span, analysis);
    });
  const steps = constantText(args[0]!, clause)
    .split('.')
    .map((step): PathStep => {
      const name = step.replace(/[+*]$/, '');
      const symbol = names.lastIndexOf(name.toLowerCase());
      if (symbol >= 0) return { symbol, repeat: step.slice(name.length) as PathStep['repeat'] };
      throw analysis.error(`Unknown Symbol ${name}`, {
        span: args[0]!.span,
        explanation: `The symbols are ${names.join(', ')}.`,
      });
    });
  return { steps, conditions };
}

/** Makes a row for each path: the columns of its first row, then all its rows. */
function pathFinder(steps: readonly PathStep[], order: readonly SortKey[]): BoundTableFunction['body'] {
  const comparators = order.map(({ expression, descending, nullsFirst }, at) => {
    const compare = comparatorFor(expression.type, nullsFirst === descending ? 'last' : 'first');
    return (a: GatheredRow, b: GatheredRow) => compare(a[2][at]!, b[2][at]!) * (descending ? -1 : 1);
  });
  return (emit, gathered: GatheredRow[]) => {
    const sorted = gathered.toSorted((a, b) =>
      comparators.reduce((found, compare) => found || compare(a, b), 0),
    );
    const rows = sorted.map(([columns]) => columns);
    const lengths = pathLengths(
      steps,
      sorted.map(([, truths]) => truths),
    );
    for (const [start, length] of lengths.entries())
      if (length > 0) emit(...rows[start]!, rows.slice(start, start + length));
  };
}

function selectFromPaths(
  paths: Plan,
  columns: readonly Column[],
  { args, alias }: MatchPath,
  outer: Clause,
): Relation {
  const list = args.at(-1)!;
  const text = constantText(list, outer).replace(/^\s*(select\b)?/i, 'SELECT ');
  const clause = { analysis: outer.analysis.ofStoredText(text), name: outer.name, scope: Scope.of(columns) };
  const assignments = withinStoredText('matchpath', list.span, () => {
    const statement = parseStatement(text);
    if (statement.kind !== 'query' || statement.query.kind !== 'select' || statement.query.from)
      throw misuse(
        'the last argument must be a select list',
        { start: 0, end: text.length },
        clause.analysis,
      );
    return statement.query.items.map(({ expression: node, aliases }, at) => {
      const expression = analyzeExpression(node, clause);
      const name = aliases[0]?.text ?? (node.kind === 'column' ? node.name.text : `matchpath_col_${at}`);
      return { column: newColumn(name, expression.type), expression };
    });
  });
  return {
    plan: projected(paths, assignments),
    scope: Scope.of(
      assignments.map(({ column }) => column),
      alias.text,
    ),
  };
}

export function analyzeMatchPath(node: MatchPath, { plan, scope }: Relation, analysis: Analysis): Relation {
  const clause = { analysis, name: 'matchpath', scope };
  const { steps, conditions } = analyzePattern(node, clause);
  const keys = node.partitionBy.map((key) => assign(analyzeExpression(key, clause)));
  const order = node.orderBy.map((item) =>
    sortKey(analyzeExpression(item.expression, clause), item, analysis),
  );
  const inputs = scope.columns.filter(({ virtual }) => !virtual);

  const site = { span: node.span };
  const struct = (parts: readonly Expression[]): Expression => applyBuiltIn('struct', parts, site, analysis);
  const row = struct(
    [inputs.map(({ column }) => column), conditions, order.map(({ expression }) => expression)].map(struct),
  );
  const { bound, args } = bindFunction(builtIn('collect_list', 'aggregate'), [row], site, analysis);
  const gathered = newColumn('partition', bound.returns);
  const aggregates = [{ column: gathered, name: 'collect_list', args, distinct: false, bound }];
  const partitions: Plan = { kind: 'aggregate', input: plan, keys, aggregates };

  const own = inputs.map(({ name, column }) => ({ name, type: column.type }));
  const fields = [...own, { name: 'tpath', type: arrayType(structType(own)) }];
  const columns = fields.map(({ name, type }) => newColumn(name, type));
  const paths: Plan = {
    kind: 'generate',
    input:
      keys.length === 0
        ? partitions
        : { kind: 'sort', input: partitions, keys: keys.map(({ column }) => ascending(column)) },
    name: 'matchpath',
    args: [gathered],
    bound: { parameters: [gathered.type], columns: fields, body: pathFinder(steps, order) },
    columns,
    outer: false,
  };
  return selectFromPaths(paths, columns, node, clause);
}

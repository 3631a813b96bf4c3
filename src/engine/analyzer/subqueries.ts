import { filtered } from '../plan/build.ts';
import { idsOf, newColumn, readsAny, readsOnly } from '../plan/columns.ts';
import { allOf, conjunctsOf, isOperation } from '../plan/conditions.ts';
import { type Column, columnsIn, type Expression, isVolatile } from '../plan/expression.ts';
import { substitute } from '../plan/identity.ts';
import { columnsOf, type Plan } from '../plan/plan.ts';
import { expressionsOf, mapExpressions, rewriteUp } from '../plan/traverse.ts';
import type { InSubqueryNode, SubqueryNode } from '../syntax/tree/query.ts';
import { BOOLEAN } from '../types/type.ts';
import type { Clause, SubqueryCollector } from './analysis.ts';
import { analyzeArguments } from './calls.ts';
import { analyzeExpression } from './expression.ts';
import { joinSubquery, type Subquery } from './subquery-joins.ts';

type Rewrite = (expression: Expression) => Expression;
type Unary = Extract<Plan, { readonly input: Plan }>;

/** Whether a condition can tell a NULL in the column from false: whether it reads it through more than AND and OR. */
function needsExactValue(condition: Expression, column: Column): boolean {
  if (isOperation(condition, 'and') || isOperation(condition, 'or')) {
    return condition.args.some((term) => needsExactValue(term, column));
  }
  return condition.kind !== 'column' && readsAny(condition, new Set([column.id]));
}

function operandsOf(
  { operand, operator, span }: InSubqueryNode,
  columns: number,
  clause: Clause,
): Expression[] {
  const isRow = columns > 1 && !operator && operand.kind === 'call' && operand.name.text === 'struct';
  if (!isRow) return [analyzeExpression(operand, clause)];
  clause.analysis.report({ kind: 'not-in-hive-3', feature: 'in-with-several-columns', span });
  return analyzeArguments(operand, clause);
}

/** The subqueries in the expressions of one SELECT. Each is a stand-in column until an operator needs its value. */
export class Subqueries implements SubqueryCollector {
  private readonly pending = new Map<number, Subquery>();

  /** Whether a column is the stand-in for a subquery. */
  has(id: number): boolean {
    return this.pending.has(id);
  }

  add(node: SubqueryNode | InSubqueryNode, clause: Clause): Column {
    const { analysis } = clause;
    analysis.checkLimit(this.pending.size + 1, 'subqueries', node.span);
    const enclosing = [...analysis.surroundings.enclosing, clause.scope];
    const { plan } = analysis.descend.query(node.query, analysis.with({ enclosing }), clause);
    const columns = columnsOf(plan);
    const operands = node.kind === 'in-subquery' ? operandsOf(node, columns.length, clause) : [];
    if (node.kind !== 'exists' && columns.length !== Math.max(1, operands.length)) {
      throw analysis.error(
        'Unsupported SubQuery Expression: SubQuery can contain only 1 item in Select List.',
        {
          code: 10249,
          span: node.query.span,
          explanation: `This subquery selects ${columns.length} ${columns.length === 1 ? 'column' : 'columns'}.`,
        },
      );
    }
    const standIn = newColumn('_subquery', node.kind === 'scalar-subquery' ? columns[0]!.type : BOOLEAN);
    this.pending.set(standIn.id, { node, analysis, plan, operands });
    return standIn;
  }

  /** Joins the subqueries that an operator uses to its input. `rewrite` is applied to the operator and to them. */
  supply<Operator extends Unary>(written: Operator, rewrite?: Rewrite): Operator {
    const operator = rewrite ? mapExpressions(written, rewrite) : written;
    if (this.pending.size === 0) return operator;
    let input: Plan = operator.input;
    const values = new Map<number, Expression>();
    const join = (expressions: readonly Expression[]): void => {
      for (const column of columnsIn(expressions).values()) {
        const subquery = this.pending.get(column.id);
        if (!subquery || values.has(column.id)) continue;
        join(subquery.operands);
        const operands = subquery.operands.map((operand) =>
          substitute(rewrite?.(operand) ?? operand, values),
        );
        const plan = rewrite ? rewriteOuterColumns(subquery.plan, rewrite) : subquery.plan;
        const isTest =
          operator.kind === 'filter' && expressions === own && !needsExactValue(operator.condition, column);
        const answer = joinSubquery(input, { ...subquery, plan, operands }, isTest);
        input = answer.plan;
        values.set(column.id, answer.value);
      }
    };
    const own = expressionsOf(operator);
    join(own);
    return mapExpressions({ ...operator, input }, (expression) => substitute(expression, values));
  }

  /** A filter whose terms without a subquery come first, so that the subqueries see fewer rows. */
  filter(input: Plan, condition: Expression, rewrite?: Rewrite): Plan {
    const terms = conjunctsOf(rewrite?.(condition) ?? condition);
    if (this.pending.size === 0) return filtered(input, terms);
    const own = idsOf(input);
    const isPlain = (term: Expression): boolean => readsOnly(term, own) && !isVolatile(term);
    const plain = filtered(input, terms.filter(isPlain));
    const rest = terms.filter((term) => !isPlain(term));
    return rest.length === 0
      ? plain
      : this.supply({ kind: 'filter', input: plain, condition: allOf(rest) }, rewrite);
  }
}

function rewriteOuterColumns(plan: Plan, rewrite: Rewrite): Plan {
  return rewriteUp(plan, (operator) =>
    mapExpressions(operator, (expression) =>
      expression.kind === 'literal' ? expression : rewrite(expression),
    ),
  );
}

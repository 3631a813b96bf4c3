import type { FunctionDefinition, ScalarFunction } from '../functions/definition.ts';
import { functionOfClass } from '../functions/java-classes/classes.ts';
import { javaScriptFunction } from '../functions/javascript/function.ts';
import { findFunction } from '../functions/registry.ts';
import type { UserFunction } from '../metastore/model.ts';
import type { Expression } from '../plan/expression.ts';
import { parseExpression } from '../syntax/parse.ts';
import type { CallNode } from '../syntax/tree/query.ts';
import { canCast } from '../types/cast.ts';
import type { HiveError } from '../types/error.ts';
import { typeName } from '../types/type.ts';
import type { Analysis, Clause } from './analysis.ts';
import { applyScalar } from './binding.ts';
import { comparedOperands } from './comparisons.ts';
import { castTo } from './fold.ts';
import { expandStar, referTo } from './names.ts';
import { Scope } from './scope.ts';
import { withinStoredText } from './stored-text.ts';
import { analyzeLongSum } from './sums.ts';
import { unknownFunction } from './unknown-function.ts';

/** A built-in function, by its own name or by one that CREATE FUNCTION has given its class. */
export function findDefinition({ name }: CallNode, { context }: Analysis): FunctionDefinition | undefined {
  const className = context.catalog.findJavaFunction?.(name.text);
  return (className ? functionOfClass(className) : undefined) ?? findFunction(name.text);
}

export function definitionOf(node: CallNode, analysis: Analysis): FunctionDefinition {
  const definition = findDefinition(node, analysis);
  if (!definition) throw unknownFunction(node, analysis);
  return definition;
}

/** Analyses a call's arguments. A `*` stands for its columns, which in Hive exclude a table's partition columns. */
export function analyzeArguments({ args }: CallNode, clause: Clause): Expression[] {
  const values: Expression[] = [];
  for (const node of args) {
    if (node.kind !== 'star') values.push(clause.analysis.descend.expression(node, clause));
    else {
      const stored = expandStar(node, clause).filter(({ partition }) => !partition);
      for (const column of stored) values.push(referTo(column, node, clause));
    }
  }
  return values;
}

/** As `analyzeArguments`, but `count(*)` has none. */
export function analyzeAggregated(node: CallNode, clause: Clause): Expression[] {
  if (node.name.text !== 'count' || node.distinct) return analyzeArguments(node, clause);
  const [first, second] = node.args;
  if (first?.kind === 'star' && !first.table && !second) return [];
  const args = analyzeArguments(node, clause);
  if (args.length === 1) return args;
  throw clause.analysis.error(
    args.length === 0 ? 'Argument expected' : 'DISTINCT keyword must be specified',
    {
      span: node.span,
      explanation:
        'count(*) counts rows, and count(x) those in which x is not NULL. Only count(DISTINCT ...) takes several columns.',
    },
  );
}

function expandMacro(
  { parameters, body }: UserFunction,
  database: string | undefined,
  node: CallNode,
  clause: Clause,
): Expression {
  const { analysis } = clause;
  const args = analyzeArguments(node, clause);
  if (args.length !== parameters.length) {
    throw analysis.error(
      `Arguments length mismatch '${node.name.written}': The macro ${node.name.text} accepts exactly ${parameters.length} arguments.`,
      { code: 10015, span: node.span },
    );
  }
  const misfit = args.findIndex(({ type }, i) => !canCast(type, parameters[i]!.type));
  if (misfit >= 0) {
    throw analysis.error(
      `Argument type mismatch '${node.name.written}': Argument ${misfit + 1} must be ${typeName(parameters[misfit]!.type)}, not ${typeName(args[misfit]!.type)}`,
      { code: 10016, span: node.span },
    );
  }
  const aliases = new Map(
    parameters.map(({ name, type }, i) => [name, castTo(args[i]!, analysis.inZone(type))]),
  );
  const inner = {
    analysis: analysis.ofStoredText(body, database),
    name: 'a macro',
    scope: new Scope(),
    aliases,
  };
  return withinStoredText(`macro ${node.name.text}`, node.span, () =>
    analysis.descend.expression(parseExpression(body), inner),
  );
}

function misplaced(node: CallNode, clause: Clause): HiveError {
  const { name, span } = node;
  if (node.over) {
    return clause.analysis.error(`Invalid column reference '${name.written}'`, {
      code: 10002,
      span,
      explanation: `A window function cannot stand in ${clause.name}. Compute it in a subquery, and use its alias here.`,
    });
  }
  const advice =
    clause.name === 'WHERE'
      ? 'WHERE sees single rows. A condition on a group belongs in HAVING.'
      : 'Compute it in a subquery first.';
  return clause.analysis.error(`Not yet supported place for UDAF '${name.written}'`, {
    code: 10128,
    span,
    explanation: `An aggregate cannot stand in ${clause.name}. ${advice}`,
  });
}

function analyzeScalar(definition: ScalarFunction, node: CallNode, clause: Clause): Expression {
  const { analysis } = clause;
  const args = comparedOperands(node, analyzeArguments(node, clause), analysis);
  if (node.name.text === '+' && node.args.length > 2) return analyzeLongSum(definition, args, node, analysis);
  analysis.report({ kind: 'call', node });
  return applyScalar(definition, args, node, analysis);
}

export function analyzeCall(node: CallNode, clause: Clause): Expression {
  const { analysis } = clause;
  const { name, span } = node;
  const { definition: own, database } =
    analysis.context.catalog.findUserFunction(name.text, analysis.context.database) ?? {};
  if (own?.language === 'hiveql') return expandMacro(own, database, node, clause);
  if (name.text === 'grouping') {
    if (!clause.grouping) throw misplaced(node, clause);
    return clause.grouping.groupingBits(node, clause);
  }
  const definition = own
    ? javaScriptFunction(name.text, own, analysis.context.catalog.checkCodeAllowed)
    : definitionOf(node, analysis);
  switch (definition.kind) {
    case 'scalar':
      if (!node.over && !node.distinct) return analyzeScalar(definition, node, clause);
      throw analysis.error(`${node.over ? 'OVER' : 'DISTINCT'} is not supported with '${name.written}'`, {
        span,
        explanation: `${name.text} works on one row at a time; it is not an aggregate.`,
      });
    case 'aggregate':
    case 'window': {
      const over = node.over ?? (definition.kind === 'window' ? clause.enclosingWindow : undefined);
      if (over) {
        if (!clause.windows) throw misplaced(node, clause);
        return clause.windows.add(definition, node, over, clause);
      }
      if (definition.kind === 'window') {
        throw analysis.error(`Missing over clause for function : ${name.text}`, {
          code: 10247,
          span,
          explanation: `Say in which order it takes the rows: ${analysis.textOf(span)} OVER (ORDER BY ...).`,
        });
      }
      // In the WHERE of a subquery in HAVING, an aggregate is the outer query's.
      const owner = clause.grouping ? clause : clause.outer;
      if (!owner?.grouping) throw misplaced(node, clause);
      return owner.grouping.add(definition, node, owner);
    }
    case 'table':
      throw analysis.error("UDTF's are not supported outside the SELECT clause, nor nested in expressions", {
        code: 10081,
        span,
        explanation: `${name.text} makes rows, not a value. Put it after the table: LATERAL VIEW ${analysis.textOf(span)} v AS item.`,
      });
  }
}

import { allOf, comparison } from '../plan/conditions.ts';
import { type Expression, isVolatile, literal, operation } from '../plan/expression.ts';
import type { CallNode, CaseNode, CastNode, ExpressionNode } from '../syntax/tree/query.ts';
import { canCast } from '../types/cast.ts';
import {
  BOOLEAN,
  decimalType,
  type HiveType,
  isIntegral,
  isPrimitive,
  sameType,
  typeName,
  VOID,
} from '../types/type.ts';
import type { Clause } from './analysis.ts';
import { applyBuiltIn, applyScalar, bindFunction, builtIn, foldedOpenly } from './binding.ts';
import { analyzeArguments, analyzeCall } from './calls.ts';
import { castTo, folded, withOwnDigits } from './fold.ts';
import { intervalOf, numberLiteral, stringLiteral } from './literals.ts';
import { resolveColumn, resolveField } from './names.ts';
import { checkExpressionSize, sizeOfExpression } from './sizes.ts';

const MOST_OPERATIONS_REPEATED = 50;

export function analyzeExpression(node: ExpressionNode, clause: Clause): Expression {
  const { analysis } = clause;
  const { progress } = analysis.surroundings;
  analysis.checkLimit(++progress.expressionDepth, 'expressionDepth', node.span);
  const expression = analyzeNode(node, clause);
  progress.expressionDepth--;
  checkExpressionSize(expression, node.span, analysis);
  return expression;
}

function analyzeNode(node: ExpressionNode, clause: Clause): Expression {
  const { analysis } = clause;
  switch (node.kind) {
    case 'null':
      return literal(null, VOID);
    case 'boolean':
      return literal(node.value, BOOLEAN);
    case 'number':
      return numberLiteral(node, analysis);
    case 'string':
      return stringLiteral(node, analysis);
    case 'interval':
      return intervalOf(analyzeExpression(node.amount, clause), node, analysis);
    case 'column':
      return resolveColumn(node, clause);
    case 'field':
      return resolveField(node, clause);
    case 'call':
      return node.name.text === 'between' ? analyzeBetween(node, clause) : analyzeCall(node, clause);
    case 'cast':
      return analyzeCast(node, clause);
    case 'case':
      return analyzeCase(node, clause);
    case 'scalar-subquery':
    case 'exists':
    case 'in-subquery':
      if (clause.subqueries) return clause.subqueries.add(node, clause);
      throw analysis.error('Unsupported SubQuery Expression', {
        code: 10249,
        span: node.span,
        explanation: `A subquery cannot stand in ${clause.name}. Move it to FROM, and join it.`,
      });
    case 'star':
    case 'default':
      throw analysis.error(`Invalid column reference '${analysis.textOf(node.span)}'`, {
        code: 10002,
        span: node.span,
        explanation:
          node.kind === 'star'
            ? '* stands in the select list, or as the argument of a function.'
            : 'DEFAULT stands for a whole value in INSERT ... VALUES or UPDATE.',
      });
  }
}

/** Hive takes any simple value as a condition, as if it were cast to BOOLEAN. */
export function analyzeCondition(node: ExpressionNode, clause: Clause): Expression {
  const condition = analyzeExpression(node, clause);
  if (canCast(condition.type, BOOLEAN)) return castTo(condition, BOOLEAN);
  throw clause.analysis.error(`Filter expression with non-boolean return type`, {
    span: node.span,
    explanation: `${clause.name} needs a condition, and this is ${typeName(condition.type)}.`,
  });
}

/** A whole number that becomes a TIMESTAMP counts milliseconds, unless a setting says seconds, as a DECIMAL does. */
function inSeconds(operand: Expression, target: HiveType, { analysis }: Clause): Expression {
  const isWhole = isIntegral(operand.type) || operand.type.kind === 'boolean';
  const countsSeconds =
    isWhole && target.kind === 'timestamp' && analysis.isOn('hive.int.timestamp.conversion.in.seconds');
  return countsSeconds ? castTo(operand, decimalType(19, 0)) : operand;
}

function analyzeCast(node: CastNode, clause: Clause): Expression {
  const operand = analyzeExpression(node.operand, clause);
  const type = clause.analysis.inZone(node.type);
  if (operand.kind === 'literal' && typeof operand.value === 'string')
    clause.analysis.report({
      kind: 'constant',
      text: operand.value,
      type,
      span: node.operand.span,
    });
  if (sameType(operand.type, node.type)) return operand;
  if (canCast(operand.type, node.type))
    return foldedOpenly({ kind: 'cast', args: [inSeconds(operand, type, clause)], type }, clause.analysis);
  const advice = operand.type.kind === 'array' ? " concat_ws(',', array) joins an array of strings." : '';
  const [from, to] = [typeName(operand.type), typeName(node.type)];
  throw clause.analysis.error(
    `Wrong arguments '${clause.analysis.textOf(node.operand.span)}': Cannot cast ${from} to ${to}`,
    {
      code: isPrimitive(operand.type) ? 10014 : 10016,
      span: node.span,
      explanation: `No value of type ${from} can become ${to}.${advice}`,
    },
  );
}

/** All three operands are compared in one type. */
function analyzeBetween(node: CallNode, clause: Clause): Expression {
  const operands = analyzeArguments(node, clause);
  clause.analysis.recordOrdering(operands[0]!, node.args[0]!.span, operands.slice(1));
  const between = builtIn('between', 'scalar');
  // Two comparisons are faster, but would draw a random operand twice, and double a large one.
  if (operands.some(isVolatile) || sizeOfExpression(operands[0]!).branches > MOST_OPERATIONS_REPEATED)
    return applyScalar(between, operands, node, clause.analysis);
  const [value, low, high] = bindFunction(between, operands, node, clause.analysis).args;
  const isReversed = folded(comparison('>', low!, high!));
  if (isReversed.kind === 'literal' && isReversed.value === true)
    clause.analysis.report({ kind: 'reversed-range', node });
  return folded(allOf([folded(comparison('>=', value!, low!)), folded(comparison('<=', value!, high!))]));
}

function analyzeCase(node: CaseNode, clause: Clause): Expression {
  const { operand, branches, otherwise, span } = node;
  const { analysis } = clause;
  const nodes = [
    ...branches.flatMap(({ when, result }) => [when, result]),
    otherwise ?? ({ kind: 'null', span } as const),
  ];
  const site = { span, args: operand ? [operand, ...nodes] : nodes };
  const given = site.args.map((each) => analyzeExpression(each, clause));
  if (!operand) return applyBuiltIn('when', given, site, analysis);
  analysis.report({ kind: 'case', node });
  if (isVolatile(given[0]!)) return applyBuiltIn('case', given, site, analysis);
  const [value, ...args] = bindFunction(builtIn('case', 'scalar'), given, site, analysis).args;
  const isCandidate = (i: number): boolean => i % 2 === 0 && i < args.length - 1;
  const searched = args.map((each, i) => (isCandidate(i) ? folded(comparison('=', value!, each)) : each));
  return withOwnDigits(folded(operation('case', searched, args.at(-1)!.type)));
}

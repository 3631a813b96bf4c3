import { argumentsOf, type Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { childrenOf } from '../plan/traverse.ts';
import type { Span } from '../types/error.ts';
import type { Analysis } from './analysis.ts';
import { LIMITS } from './limits.ts';
import { partsOf } from '../types/type.ts';

// A macro or a WITH table can use one part twice, so a short text can stand for a huge tree. Later stages walk
// the whole of it; here each part is measured once.

interface Size {
  /** The parts that have parts of their own. */
  readonly branches: number;
  readonly depth: number;
}

const LEAF: Size = { branches: 0, depth: 0 };
const UNFATHOMED: Size = { branches: Infinity, depth: Infinity };

/** Makes a function that measures a tree. It stops at depth `deepest`, before the stack would overflow. */
function measurer<Tree extends object>(
  partsOf: (tree: Tree) => readonly Tree[],
  deepest: number,
): (tree: Tree) => Size {
  const known = new WeakMap<Tree, Size>();
  function measure(tree: Tree, level: number): Size {
    const parts = partsOf(tree);
    if (parts.length === 0) return LEAF;
    if (level > deepest) return UNFATHOMED;
    if (known.has(tree)) return known.get(tree)!;
    let [branches, depth] = [1, 1];
    for (const part of parts) {
      const size = measure(part, level + 1);
      branches += size.branches;
      depth = Math.max(depth, size.depth + 1);
    }
    known.set(tree, { branches, depth });
    return { branches, depth };
  }
  return (tree) => measure(tree, 0);
}

export const sizeOfExpression = measurer(argumentsOf, LIMITS.expressionDepth);
const sizeOfType = measurer(partsOf, LIMITS.typeDepth);
const sizeOfPlan = measurer(childrenOf, LIMITS.planDepth);

export function checkExpressionSize(expression: Expression, span: Span, analysis: Analysis): void {
  const [size, type] = [sizeOfExpression(expression), sizeOfType(expression.type)];
  analysis.checkLimit(size.depth, 'expressionDepth', span);
  analysis.checkLimit(size.branches, 'operations', span);
  analysis.checkLimit(type.depth, 'typeDepth', span);
  analysis.checkLimit(type.branches, 'complexParts', span);
}

export function checkPlanSize(plan: Plan, span: Span, analysis: Analysis): void {
  analysis.checkLimit(sizeOfPlan(plan).depth, 'planDepth', span);
}

// Where the grammar leads back to a larger piece of itself. `roots.ts` links these.
import { forward } from '../forward.ts';
import type { ExpressionNode, OrderItem, Query, WindowSpecification } from '../tree/query.ts';
import type { Step } from './precedence.ts';

export type Access = (target: ExpressionNode) => ExpressionNode;

export const nestedQuery = forward<Query>();
export const nestedExpression = forward<ExpressionNode>();
export const nestedPrimary = forward<ExpressionNode>();
export const nestedAccessors = forward<Access>();
export const nestedSteps = forward<Step[]>();
export const nestedOrder = forward<readonly OrderItem[]>();
export const nestedWindow = forward<WindowSpecification>();

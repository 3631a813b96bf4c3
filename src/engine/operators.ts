// Filtering, grouping and sorting of batches that are already held, such as a result in the grid.
export { compilePredicate } from './compiler/evaluate.ts';
export { KeyIndex } from './execution/keys/key-index.ts';
export { Sorter } from './execution/sort/sorter.ts';
export { HeldAggregation, totalCall } from './runtime/held-aggregation.ts';
export type { AggregateCall } from './plan/plan.ts';
export { newColumn } from './plan/columns.ts';
export { allOf, anyOf, comparison, isNull, not } from './plan/conditions.ts';
export { type Call, type Column, type Expression, literal } from './plan/expression.ts';

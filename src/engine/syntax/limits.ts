/** Characters in one statement. */
export const MAX_STATEMENT_LENGTH = 16_000_000;

/** Parentheses, calls, CASEs, subqueries and types within one another. A Web Worker has the stack for a few more. */
export const MAX_NESTING = 64;

/** Levels of the syntax tree, which a chain such as `a * b * c` or of joins also deepens. AND, OR and UNION do not. */
export const MAX_TREE_DEPTH = 400;

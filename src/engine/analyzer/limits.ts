/** Each is set well above what people write, and below what would overflow the stack. */
export const LIMITS = {
  /** Subqueries, views and WITH tables within one another. */
  queryDepth: 100,
  /** A view or a WITH table counts each time that it is used. */
  queries: 20_000,
  expressionDepth: 420,
  operations: 25_000,
  arguments: 10_000,
  typeDepth: 100,
  complexParts: 10_000,
  columns: 10_000,
  tablesInFrom: 200,
  subqueries: 200,
  planDepth: 600,
  groupingSets: 4096,
} as const;

export const COUNTED: Record<keyof typeof LIMITS, string> = {
  queryDepth: 'queries within one another',
  queries: 'queries in a statement',
  expressionDepth: 'operations within one another',
  operations: 'operations in an expression, with its macros written out',
  arguments: 'arguments of a function, or terms of a sum',
  typeDepth: 'types within one another',
  complexParts: 'arrays, maps and structs in a type',
  columns: 'columns in a query',
  tablesInFrom: 'tables in one FROM',
  subqueries: 'subqueries in the expressions of a SELECT',
  planDepth: 'steps (joins, windows, filters and the like) one after another',
  groupingSets: 'grouping sets',
};

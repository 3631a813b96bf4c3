/**
 * One cell. A value does not know its type; whoever holds it does.
 *
 * | Type | Held as |
 * |---|---|
 * | BOOLEAN | `boolean` |
 * | TINYINT, SMALLINT, INT, DOUBLE | `number` |
 * | FLOAT | `number`, already rounded by `Math.fround` |
 * | BIGINT | `Exact` |
 * | DECIMAL(p,s) | `Exact`: the value times 10^s |
 * | DATE | `number`: days since 1970-01-01 |
 * | TIMESTAMP | `Moment` since 1970-01-01 00:00, with no zone |
 * | TIMESTAMP WITH LOCAL TIME ZONE | `Moment` since 1970-01-01 00:00 UTC |
 * | INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME | `number` of months; `Moment` |
 * | STRING, VARCHAR, CHAR | `string`; a CHAR without its trailing spaces |
 * | BINARY | `Uint8Array` |
 * | ARRAY, STRUCT | an array of the elements, or of the fields in order |
 * | MAP | `Map`, in the order of insertion |
 * | UNIONTYPE | the array `[tag, value]` |
 *
 * Every primitive value but BINARY has one form only, so `===`, `Set` and `Map` compare them rightly.
 */
export type Value =
  null | boolean | number | bigint | string | Uint8Array | readonly Value[] | ReadonlyMap<Value, Value>;

/** An integer: a `number` whenever it is a safe integer, and a `bigint` only beyond that. `<` orders the two forms. */
export type Exact = number | bigint;

/**
 * A length of time: a `number` of microseconds whenever that is a safe integer, else a `bigint` of nanoseconds.
 * The two forms have different units, so `<` orders only two numbers.
 */
export type Moment = number | bigint;

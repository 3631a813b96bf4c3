/** A set of records of one type, each under a text key. It exists as long as it has records. */
export interface Collection<T> {
  readonly id: string;
  /** Never set: it only carries the type. */
  readonly valueType?: T;
}

/**
 * Names a collection by its family and its parents, as in `collection<Table>('tables', database)`.
 * The id is JSON, so any text may be a parent, and no id is the start of another.
 */
export function collection<T>(family: string, ...parents: string[]): Collection<T> {
  return { id: JSON.stringify([family, ...parents]) };
}

/** The family and the parents that a collection's id was made from. */
export function collectionPath(id: string): [family: string, ...parents: string[]] {
  return JSON.parse(id) as [string, ...string[]];
}

import type { GroupKeys } from './group-keys.ts';
import type { GroupedCalls } from './grouped-calls.ts';

/** What merging partial aggregates needs of a running aggregate. */
export interface Mergeable {
  /** Absent without GROUP BY. */
  readonly keys?: GroupKeys;
  readonly calls: {
    grow(groupCount: number): void;
    /** Undefined once memory is full. */
    readonly inMemory: GroupedCalls | undefined;
  };
}

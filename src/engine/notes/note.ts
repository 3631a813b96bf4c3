import type { Fix, Span } from '../types/error.ts';
import type { Cause } from './causes.ts';

/** Something Skep noticed and a learner should know. It never changes an answer. */
export interface Note {
  readonly cause: Cause;
  readonly message: string;
  readonly span?: Span;
  readonly fix?: Fix;
}

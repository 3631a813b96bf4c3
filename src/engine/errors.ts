// Errors and notes, and the small helpers that word them.
export { executionError, type Fix, HiveError, type Span } from './types/error.ts';
export { nearestName } from './types/nearest-name.ts';
export { counted } from './types/wording.ts';
export type { Note } from './notes/note.ts';
export { STOPPED_ON_CLUSTER } from './notes/statements/cluster.ts';

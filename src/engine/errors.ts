// Errors and notes, and the small helpers that word them.
export { executionError, type Fix, HiveError, type Note, type Span } from './types/error.ts';
export { nearestName } from './types/nearest-name.ts';
export { counted } from './types/wording.ts';

import { executionError, type HiveError } from './error.ts';

export const MAX_TEXT_LENGTH = 100_000_000;
export const MAX_SPLIT_PIECES = 10_000_000;

export function textTooLong(): HiveError {
  return executionError(`the text would be longer than ${MAX_TEXT_LENGTH.toLocaleString('en')} characters`);
}

export function tooManyPieces(): HiveError {
  return executionError(`the array would have more than ${MAX_SPLIT_PIECES.toLocaleString('en')} elements`);
}

export function outOfMemory(explanation: string): HiveError {
  return executionError('return code 2: the query ran out of memory', { explanation });
}

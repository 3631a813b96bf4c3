export { HiveError } from '../engine/types/error.ts';

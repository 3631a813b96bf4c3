import { HiveError } from '../types/error.ts';

/** Hadoop's words, where it has any. */
const DESCRIPTIONS = {
  'not-found': 'No such file or directory',
  exists: 'File exists',
  'not-a-directory': 'Is not a directory',
  'is-a-directory': 'Is a directory',
  'not-empty': 'Directory is not empty',
  'permission-denied': 'Permission denied',
  'into-itself': 'Is a subdirectory of itself',
  'is-root': 'Is the root directory',
  'not-in-trash': 'Is not in the trash',
  'safe-mode': 'Name node is in safe mode. To leave it, run hdfs dfsadmin -safemode leave',
  invalid: 'Invalid path',
};

export type FileFailure = keyof typeof DESCRIPTIONS;

export class FileSystemError extends HiveError {
  readonly reason: FileFailure;
  readonly path: string;

  constructor(reason: FileFailure, path: string, detail?: string) {
    super(`\`${path}': ${DESCRIPTIONS[reason]}${detail ? `: ${detail}` : ''}`);
    this.reason = reason;
    this.path = path;
  }
}

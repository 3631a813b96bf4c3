import type { ConnectionStatus } from '../connection/connection.ts';
import { HiveError } from '../engine/errors.ts';

/** The browser's storage refuses, in a way that is a state of the whole workbench. */
export class StorageError extends HiveError {
  readonly status: ConnectionStatus;

  constructor(status: ConnectionStatus, headline: string, explanation: string) {
    super(headline, { explanation });
    this.status = status;
  }
}

export function outdated(): StorageError {
  return new StorageError(
    'outdated',
    'A newer version of Skep has opened this workspace',
    'This tab can no longer read or write it. Reload the page.',
  );
}

export function removed(): StorageError {
  return new StorageError(
    'closed',
    'The storage of this workspace was closed',
    'The site data may have been cleared, or the workspace reset in another tab. Reload the page.',
  );
}

export function isDomError(error: unknown, name: string): boolean {
  return error instanceof Error && error.name === name;
}

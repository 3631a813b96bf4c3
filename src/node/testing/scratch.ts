import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Gives a way to make empty directories, which go when the file's tests are over. */
export function scratchDirectories() {
  const root = mkdtempSync(join(tmpdir(), 'skep-'));
  afterAll(() => rmSync(root, { recursive: true }));
  return () => mkdtempSync(join(root, 'test-'));
}

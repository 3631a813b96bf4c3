import type { Host } from '../engine/statements/host.ts';
import { MemoryStore } from '../engine/storage/memory-store.ts';
import { Workspace } from '../engine/workspace.ts';
import { NODE_HOST } from './host.ts';

export { type Cell, type LogLine, type Result, textRowsOf } from '../engine/result.ts';
export type { Session } from '../engine/session.ts';
export type { ExecuteOptions, RowConsumer } from '../engine/statement-run.ts';
export { HiveError, type Note } from '../engine/types/error.ts';
export type { Workspace };

/** A fresh workspace in memory. It never touches the real disk. */
export function openWorkspace(options: Partial<Host> = {}): Promise<Workspace> {
  return Workspace.open({
    store: new MemoryStore(),
    ...NODE_HOST,
    ...options,
  });
}

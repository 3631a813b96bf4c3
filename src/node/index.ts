import type { Host } from '../engine/statements/host.ts';
import { MemoryStore } from '../engine/storage/memory-store.ts';
import { Workspace as EngineWorkspace } from '../engine/workspace.ts';
import { checked } from './arguments.ts';
import { NODE_HOST } from './host.ts';
import { publicWorkspace, type Workspace } from './session.ts';

export { type Cell, type LogLine, type Result, textRowsOf } from '../engine/result.ts';
export type { ExecuteOptions, RowConsumer } from '../engine/statement-run.ts';
export { HiveError, type Note } from '../engine/types/error.ts';
export type { ImportReport, ReadOptions } from '../connection/imports.ts';
export type { ImportTableRequest } from '../importer/importer.ts';
export type { Session, Workspace } from './session.ts';

/** A fresh workspace in memory. It never touches the real disk. */
export const openWorkspace: (options?: Partial<Host>) => Promise<Workspace> = checked(
  'openWorkspace',
  async (options) =>
    publicWorkspace(await EngineWorkspace.open({ store: new MemoryStore(), ...NODE_HOST, ...options })),
);

import { type Host, Workspace as EngineWorkspace } from '../engine/running.ts';
import { MemoryStore } from '../engine/store.ts';
import { checked } from './arguments.ts';
import { NODE_HOST } from './host.ts';
import { publicWorkspace, type Workspace } from './session.ts';

export {
  type Cell,
  type ExecuteOptions,
  type LogLine,
  type Result,
  type RowConsumer,
  textRowsOf,
} from '../engine/running.ts';
export { HiveError, type Note } from '../engine/errors.ts';
export type { ImportReport, ReadOptions } from '../connection/imports.ts';
export type { ImportTableRequest } from '../importer/importer.ts';
export type { ScriptedShell as Shell, ShellResult } from '../shell/api.ts';
export type { Session, Workspace } from './session.ts';

/** A fresh workspace in memory. It never touches the real disk. */
export const openWorkspace: (options?: Partial<Host>) => Promise<Workspace> = checked(
  'openWorkspace',
  async (options) =>
    publicWorkspace(await EngineWorkspace.open({ store: new MemoryStore(), ...NODE_HOST, ...options })),
);

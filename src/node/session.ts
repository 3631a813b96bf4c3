import type { ImportReport } from '../connection/imports.ts';
import type {
  Session as EngineSession,
  SessionState,
  Workspace as EngineWorkspace,
} from '../engine/running.ts';
import type { ImportTableRequest } from '../importer/importer.ts';
import type { ScriptedShell } from '../shell/api.ts';
import { checked } from './arguments.ts';

export interface Session extends EngineSession {
  /** Upload Table. Rejects, naming the cause and the option that settles it, if the file is ambiguous. */
  importTable(request: ImportTableRequest): Promise<ImportReport>;
}

export interface Workspace extends EngineWorkspace {
  openSession(state?: Partial<SessionState>): Promise<Session>;
  /** The Terminal's shell, on the simulated machine. */
  openShell(): Promise<ScriptedShell>;
}

/** The engine does not know the importer, so it is the host that gives sessions `importTable`. */
function publicSession(session: EngineSession): Session {
  return Object.assign(session, {
    execute: checked('execute', session.execute.bind(session)),
    stream: checked('stream', session.stream.bind(session)),
    importTable: async (request: ImportTableRequest) =>
      (await import('../importer/importer.ts')).importTable(session, request),
  });
}

export function publicWorkspace(workspace: EngineWorkspace): Workspace {
  const openSession = checked('openSession', workspace.openSession.bind(workspace));
  return Object.assign(workspace, {
    writeFile: checked('writeFile', workspace.writeFile.bind(workspace)),
    readFile: checked('readFile', workspace.readFile.bind(workspace)),
    openSession: async (state?: Partial<SessionState>) => publicSession(await openSession(state)),
    openShell: async () => (await import('./shell.ts')).openShell(workspace),
  });
}

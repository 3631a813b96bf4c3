import { localConnection } from '../connection/local/local-connection.ts';
import type { ScriptedShell } from '../shell/api.ts';
import { openScriptedShell } from '../shell/scripted-shell.ts';
import { checked } from './arguments.ts';

export async function openShell(workspace: Parameters<typeof localConnection>[0]): Promise<ScriptedShell> {
  const shell = await openScriptedShell(await localConnection(workspace), 'maria_dev');
  return { run: checked('run', shell.run.bind(shell)) };
}

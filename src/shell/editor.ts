import type { Files } from '../connection/files.ts';
import { HiveError } from '../engine/errors.ts';
import { LOCAL_ROOT, parentOf, resolvePath } from '../engine/file-system.ts';
import type { ShellConsole } from './console.ts';
import type { ProgramCall } from './machine.ts';
import { parseOptions } from './system/options.ts';
import { bytesOf, textOf } from './system/text.ts';

const MAX_EDITED_BYTES = 10e6;

/** `nano FILE`, and `vi` and the others that stand for it. */
export async function runEditor(
  { args, directory, onTerminal }: ProgramCall,
  files: Files,
  console: ShellConsole,
): Promise<number> {
  const [name, another] = parseOptions(args, '').operands;
  if (name === undefined || another !== undefined) throw new HiveError('Name one file, as in nano lab.hql');
  if (!console.edit || !onTerminal.stdin)
    throw new HiveError(`Nobody is at the keyboard. Write the file with cat > ${name} <<'EOF'.`);
  const path = resolvePath(name, resolvePath(directory, LOCAL_ROOT));
  const before = await files.stat(path);
  if (!(await files.stat(parentOf(path)))) throw new HiveError(`${name}: No such directory`);
  if (before && before.size > MAX_EDITED_BYTES)
    throw new HiveError(`The editor opens at most ${MAX_EDITED_BYTES / 1e6} MB. Use sed -i.`);
  await console.edit({
    name,
    text: before ? textOf(new Uint8Array(await (await files.download(path)).arrayBuffer())) : '',
    async save(text) {
      // Like nano and vi, it ends the last line.
      const data = new Blob([bytesOf(text.replace(/[^\n]$/, '$&\n')) as BlobPart]);
      if (!before) return files.upload([{ path, data }], 'refuse').then(() => undefined);
      const { mode } = await files.save(path, data, before.contentId);
      if (mode !== before.mode) await files.setPermissions([path], { mode: before.mode }, false);
    },
  });
  return 0;
}

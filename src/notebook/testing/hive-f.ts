import { put } from '../../connection/local/testing/scripts.ts';
import { openShell } from '../../shell/testing/machine.ts';

/** What `hive -S -f` prints for a file, on a fresh workspace that has run `before`. */
export async function runUnderHive(file: string, before = 'SET x=1') {
  const { connection, run } = await openShell();
  await put(connection, 'file:///tmp/notebook.hql', file);
  return run(`hive -S -e '${before}'; hive -S -f /tmp/notebook.hql`);
}

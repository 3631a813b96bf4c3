import { fail } from '../system/failure.ts';
import { Input } from '../system/streams.ts';
import type { Bash } from './bash.ts';
import { expandText, expandWords } from './expand.ts';
import type { Redirection } from './syntax.ts';

async function apply(shell: Bash, { descriptor, operator, target }: Redirection): Promise<void> {
  const number = descriptor ?? (operator.startsWith('<') ? 0 : 1);
  if (operator.startsWith('<<'))
    return shell.redirect(
      number,
      Input.of((await expandText(shell, target)) + (operator === '<<<' ? '\n' : '')),
    );
  const [path, another] = await expandWords(shell, [target]);
  if (path === undefined || another !== undefined) return fail('ambiguous redirect');
  if (operator.endsWith('&') && /^(\d+|-)$/.test(path))
    return shell.redirect(
      number,
      path === '-'
        ? undefined
        : (shell.descriptors.get(Number(path)) ?? fail(`${path}: Bad file descriptor`)),
    );
  const { files } = shell.process();
  if (operator === '<') return shell.redirect(number, await files.open(path));
  if (operator === '>' && shell.options.has('noclobber') && (await files.stat(path)))
    fail(`${path}: cannot overwrite existing file`);
  const output = await files.create(path, operator.endsWith('>>') ? 'append' : 'replace');
  shell.redirect(number, output);
  if (operator.includes('&')) shell.redirect(2, output);
}

/** Does the work with the streams redirected. Only those of `exec` last beyond it. */
export async function withRedirections(
  shell: Bash,
  redirections: readonly Redirection[],
  work: () => Promise<number>,
  areLasting = false,
): Promise<number> {
  if (redirections.length === 0) return work();
  const before = shell.descriptors;
  let during = before;
  try {
    try {
      for (const redirection of redirections) await apply(shell, redirection);
    } catch (error) {
      await shell.process().report(error);
      return 1;
    } finally {
      during = shell.descriptors;
    }
    return await work();
  } finally {
    // An `exec` within the work may have changed other streams, and those stay.
    for (const number of areLasting ? [] : [...before.keys(), ...during.keys()])
      if (before.get(number) !== during.get(number)) shell.redirect(number, before.get(number));
  }
}

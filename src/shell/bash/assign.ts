import { fail } from '../system/failure.ts';
import { calculate, element, keyOf } from './arithmetic.ts';
import type { Bash } from './bash.ts';
import { expandText, expandWords } from './expand.ts';
import type { Assignment } from './syntax.ts';

type Item = readonly [key: string | undefined, value: string];

export function assignText(shell: Bash, name: string, text: string, index?: string, isAppend = false): void {
  if (!/^[A-Za-z_]\w*$/.test(name)) fail(`\`${name}': not a valid identifier`);
  const key = index === undefined ? undefined : keyOf(shell, name, index);
  const variable = shell.variables.writable(name);
  const before = isAppend ? (element(shell, name, key ?? '0') ?? '') : '';
  shell.variables.set(
    name,
    variable.flags.includes('i') ? String(calculate(shell, before) + calculate(shell, text)) : before + text,
    key,
  );
  if (shell.options.has('allexport') && !variable.flags.includes('x')) variable.flags += 'x';
  if (name === 'SECONDS') shell.startedAt = Date.now() - Number(text) * 1000;
}

export async function expandItems(shell: Bash, { items = [] }: Assignment): Promise<Item[]> {
  const expanded: Item[] = [];
  for (const { key, value } of items) {
    if (key) expanded.push([await expandText(shell, key), await expandText(shell, value)]);
    else for (const text of await expandWords(shell, [value])) expanded.push([undefined, text]);
  }
  return expanded;
}

export function assignItems(shell: Bash, { name, isAppend }: Assignment, items: readonly Item[]): void {
  if (!isAppend) shell.variables.setArray(name, []);
  for (const [key, value] of items) assignText(shell, name, value, key ?? String(shell.variables.end(name)));
}

export async function assign(shell: Bash, assignment: Assignment): Promise<void> {
  const { name, index, value, isAppend, items } = assignment;
  if (items) assignItems(shell, assignment, await expandItems(shell, assignment));
  else
    assignText(
      shell,
      name,
      await expandText(shell, value, true),
      index && (await expandText(shell, index)),
      isAppend,
    );
}

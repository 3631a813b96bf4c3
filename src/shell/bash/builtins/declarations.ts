import { fail } from '../../system/failure.ts';
import { parseOptions } from '../../system/options.ts';
import { keyOf } from '../arithmetic.ts';
import { assignText } from '../assign.ts';
import type { Bash } from '../bash.ts';
import type { BuiltIn } from './built-in.ts';

function declarationOf({ variables }: Bash, name: string): string {
  const { value, flags } = variables.find(name) ?? fail(`${name}: not found`);
  const quoted = (text: string): string => `"${text.replace(/["$`\\]/g, '\\$&')}"`;
  const isIndexed = value instanceof Map && !/a/i.test(flags);
  const items = variables.entries(name).map(([key, item]) => `[${key}]=${quoted(item)}`);
  const text =
    value instanceof Map
      ? `=(${items.join(' ')}${flags.includes('A') ? ' ' : ''})`
      : value === undefined
        ? ''
        : `=${quoted(value)}`;
  return `declare -${(isIndexed ? 'a' : '') + flags || '-'} ${name}${text}\n`;
}

const declare: BuiltIn = async (process, shell, command) => {
  const { variables, functions } = shell;
  const options = parseOptions(process.args, 'a A f F g i l n p r u x', { stopAtOperand: true });
  const { operands } = options;
  if (options.has('f', 'F')) {
    for (const name of operands.length > 0 ? operands : functions.keys()) {
      const definition = functions.get(name);
      if (!definition) process.exitCode = 1;
      else if (command === 'export' || options.has('x'))
        functions.set(name, { ...definition, isExported: true });
      else await process.stdout.write(`${options.has('F') ? name : definition.source}\n`);
    }
    return;
  }
  const isUnexport = command === 'export' && options.has('n');
  const added = isUnexport
    ? ''
    : options.given
        .map(([letter]) => letter)
        .join('')
        .replace(/[gp]/g, '') + ({ export: 'x', readonly: 'r' }[command] ?? '');
  if (options.has('p') || operands.length === 0) {
    const names =
      operands.length > 0
        ? operands
        : variables.names().filter((name) => variables.find(name)?.flags.includes(added));
    return process.each(names, (name) => process.stdout.write(declarationOf(shell, name)));
  }
  const isInFunction = shell.frames.some(
    ({ name }) => name !== 'source' && (name !== 'main' || variables.scopes.length > 1),
  );
  if (command === 'local' && !isInFunction) fail('can only be used in a function');
  const isLocal = isInFunction && !options.has('g') && command !== 'export' && command !== 'readonly';
  await process.each(operands, async (word) => {
    const [, name = '', index, plus, value] =
      /^([A-Za-z_]\w*)(?:\[(.*?)\])?(?:(\+?)=(.*))?$/s.exec(word) ??
      fail(`\`${word}': not a valid identifier`);
    const scope = variables.scopes.at(-1)!;
    if (isLocal && !scope.has(name)) scope.set(name, { flags: '' });
    const variable = variables.find(name) ?? variables.writable(name);
    const addFlags = (letters: string): void =>
      void (variable.flags = [...new Set(variable.flags + letters)].join(''));
    addFlags(added.replace(/[rn]/g, ''));
    if (/a/i.test(added) && !(variable.value instanceof Map))
      variable.value = new Map(variables.entries(name));
    if (value !== undefined) assignText(shell, name, value, index, plus === '+');
    addFlags(added);
    if (isUnexport) variable.flags = variable.flags.replace('x', '');
  });
};

export const DECLARATIONS: Record<string, BuiltIn> = {
  declare,
  typeset: declare,
  local: declare,
  export: declare,
  readonly: declare,
  unset(process, shell) {
    const options = parseOptions(process.args, 'f v');
    return process.each(options.operands, async (word) => {
      const [, name = word, index] = /^(\w+)\[(.*)\]$/s.exec(word) ?? [];
      if (options.has('f') || (!options.has('v') && !shell.variables.find(name)))
        shell.functions.delete(name);
      else shell.variables.unset(name, index && keyOf(shell, name, index));
    });
  },
};

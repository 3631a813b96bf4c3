import type { Bash } from './bash.ts';

/** The options of `set` that have a letter. */
export const OPTION_LETTERS = new Map(
  Object.entries({
    a: 'allexport',
    e: 'errexit',
    f: 'noglob',
    n: 'noexec',
    u: 'nounset',
    v: 'verbose',
    x: 'xtrace',
    C: 'noclobber',
    E: 'errtrace',
    H: 'histexpand',
  }),
);

const COMPUTED = new Map<string, (shell: Bash) => string | number | undefined>(
  Object.entries({
    '?': (shell: Bash) => shell.exitCode,
    '#': (shell: Bash) => shell.positional.length,
    $: (shell: Bash) => shell.processId,
    '!': (shell: Bash) => shell.lastJobId,
    '-': (shell: Bash) =>
      [...OPTION_LETTERS].flatMap(([letter, name]) => (shell.options.has(name) ? letter : [])).join('') +
      (shell.isInteractive ? 'i' : ''),
    0: (shell: Bash) => shell.name,
    BASHPID: (shell: Bash) => shell.processId,
    BASH_COMMAND: (shell: Bash) => shell.command,
    LINENO: (shell: Bash) => shell.line,
    RANDOM: () => Math.floor(Math.random() * 32_768),
    SECONDS: (shell: Bash) => Math.floor((Date.now() - shell.startedAt) / 1000),
    EPOCHSECONDS: () => Math.floor(Date.now() / 1000),
    EPOCHREALTIME: () => (Date.now() / 1000).toFixed(6),
  }),
);

/** The arrays that tell of the call stack. */
export function callStack({ frames }: Bash, name: string): string[] | undefined {
  if (name === 'BASH_SOURCE') return frames.map(({ file }) => file);
  if (name === 'BASH_LINENO') return frames.map(({ line }) => String(line));
  return name === 'FUNCNAME' ? frames.map((frame) => frame.name) : undefined;
}

/** What `$name` gives, or nothing if it is not set. */
export function valueOf(shell: Bash, name: string): string | undefined {
  const computed = COMPUTED.get(name);
  if (computed) return computed(shell)?.toString();
  return /^\d/.test(name)
    ? shell.positional[Number(name) - 1]
    : (callStack(shell, name)?.[0] ?? shell.variables.get(name));
}

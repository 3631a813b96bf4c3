import { fail } from './failure.ts';

/** A command line's flags, each known by the first of its names. */
export class Options {
  readonly operands: string[] = [];
  /** In the order in which they were typed. */
  readonly given: [name: string, value: string][] = [];

  has(...names: string[]): boolean {
    return this.given.some(([name]) => names.includes(name));
  }

  all(name: string): string[] {
    return this.given.filter(([given]) => given === name).map(([, value]) => value);
  }

  value(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  /** Which of these came last. */
  last(...names: string[]): string | undefined {
    return this.given.findLast(([name]) => names.includes(name))?.[0];
  }

  count(name: string): number | undefined {
    const value = this.value(name);
    return value === undefined ? undefined : countOf(value);
  }
}

/** A whole number, which may end in a unit such as `K` or `MB`. */
export function countOf(text: string): number {
  const [, digits, unit = '', decimal] =
    /^\s*\+?(\d+)(?:([kKmMgG])(?:(B)|iB)?)?$/.exec(text) ?? fail(`invalid number: '${text}'`);
  return Number(digits) * (decimal ? 1000 : 1024) ** (unit ? 'KMG'.indexOf(unit.toUpperCase()) + 1 : 0);
}

/**
 * Reads flags as GNU's tools do, and refuses by name any that `known` does not list. In `n|lines= i|in-place? q`,
 * `=` marks a flag that takes a value, and `?` one that may have a value attached.
 */
export function parseOptions(
  args: readonly string[],
  known: string,
  { stopAtOperand = false } = {},
): Options {
  const flags = new Map<string, { name: string; takes: string }>();
  for (const [, names, takes] of known.matchAll(/([^\s=?]+)([=?]?)/g))
    for (const alias of names!.split('|')) flags.set(alias, { name: names!.split('|')[0]!, takes: takes! });
  const refuse = (typed: string): never => {
    const names = [
      ...new Set(Array.from(flags.values(), ({ name }) => (name.length > 1 ? `--${name}` : `-${name}`))),
    ];
    if (typed === '--help') fail(`its options are ${names.join(' ') || 'none'}`, 0);
    return fail(
      `Skep does not support the option ${typed}. It has ${names.join(' ') || 'no options for this command'}.`,
    );
  };
  const options = new Options();
  let at = 0;
  const next = (typed: string): string => args[at++] ?? fail(`option ${typed} requires an argument`);
  while (at < args.length) {
    const word = args[at++]!;
    if (word === '--') break;
    if (word.startsWith('--')) {
      const [, typed, attached] = /^--([^=]*)(?:=(.*))?$/s.exec(word)!;
      const longer = [...flags.keys()].filter((name) => name.length > 1 && name.startsWith(typed!));
      const flag =
        longer.includes(typed!) || longer.length === 1
          ? flags.get(longer.length === 1 ? longer[0]! : typed!)!
          : refuse(`--${typed}`);
      if (attached !== undefined && !flag.takes) fail(`option --${typed} takes no argument`);
      options.given.push([flag.name, attached ?? (flag.takes === '=' ? next(word) : '')]);
    } else if (/^-./s.test(word)) {
      for (let letter = 1; letter < word.length; letter++) {
        const { name, takes } = flags.get(word[letter]!) ?? refuse(`-${word[letter]}`);
        const attached = takes ? word.slice(letter + 1) : '';
        options.given.push([name, takes === '=' ? attached || next(`-${word[letter]}`) : attached]);
        if (takes) break;
      }
    } else {
      options.operands.push(word);
      if (stopAtOperand) break;
    }
  }
  for (const word of args.slice(at)) options.operands.push(word);
  return options;
}

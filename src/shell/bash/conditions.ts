import { fail } from '../system/failure.ts';
import { compilePattern, posixPattern, wildcardMatcher } from '../system/patterns.ts';
import { calculate, element, keyOf } from './arithmetic.ts';
import type { Bash } from './bash.ts';
import { expandPattern, expandText } from './expand.ts';
import { valueOf } from './special-parameters.ts';
import type { Condition } from './syntax.ts';

const UNARY = /^-[abcdefhnoprstvwxzLS]$/;
const BINARY = /^(==?|!=|[<>]|-(eq|ne|lt|le|gt|ge|nt|ot|ef))$/;

async function unary(shell: Bash, operator: string, operand: string): Promise<boolean> {
  if (operator === '-n' || operator === '-z') return (operand === '') === (operator === '-z');
  if (operator === '-o') return shell.options.has(operand);
  if (operator === '-t') return shell.descriptors.get(Number(operand))?.isTerminal === true;
  if (operator === '-v') {
    const [, name = operand, index] = /^(\w+)\[(.*)\]$/s.exec(operand) ?? [];
    return (
      (index === undefined ? valueOf(shell, name) : element(shell, name, keyOf(shell, name, index))) !==
      undefined
    );
  }
  if (!UNARY.test(operator)) fail(`Skep does not support the test ${operator}`, 2);
  const process = shell.process();
  const status = await process.files.stat(operand);
  if (!status)
    return (
      /[aefrx]/.test(operator) &&
      operand.includes('/') &&
      (operand === '/dev/null' || (await process.locate(operand)) !== undefined)
    );
  const { kind, size, mode } = status;
  const answers = {
    a: true,
    e: true,
    f: kind === 'file',
    d: kind === 'directory',
    s: size > 0 || kind === 'directory',
    r: true,
    w: true,
    x: (mode & 0o111) !== 0,
  };
  return answers[operator[1] as keyof typeof answers] ?? false;
}

async function binary(
  shell: Bash,
  left: string,
  operator: string,
  right: string,
  integerOf: (text: string) => bigint,
): Promise<boolean> {
  if (!operator.startsWith('-'))
    return operator === '<'
      ? left < right
      : operator === '>'
        ? left > right
        : (left === right) === (operator !== '!=');
  if (/nt|ot|ef/.test(operator)) {
    const [a, b] = await Promise.all([left, right].map((path) => shell.process().files.stat(path)));
    const age = (a?.modified ?? -1) - (b?.modified ?? -1);
    return operator === '-ef'
      ? a !== undefined && a.path === b?.path
      : operator === '-nt'
        ? age > 0
        : age < 0;
  }
  const [a, b] = [integerOf(left), integerOf(right)];
  return (
    { eq: a === b, ne: a !== b, lt: a < b, le: a <= b, gt: a > b, ge: a >= b }[operator.slice(1)] ??
    fail(`${operator}: binary operator expected`, 2)
  );
}

export function matchesWildcard(shell: Bash, text: string, wildcard: string): boolean {
  return wildcardMatcher(wildcard, shell.options.has('nocasematch') ? 'i' : '').test(text);
}

/** `[[ ... ]]` */
export async function holds(shell: Bash, condition: Condition): Promise<boolean> {
  if (condition.kind === '!') return !(await holds(shell, condition.operand));
  if (condition.kind !== 'test') {
    const first = await holds(shell, condition.left);
    return first === (condition.kind === '&&') ? holds(shell, condition.right) : first;
  }
  const { operator, right } = condition;
  const left = await expandText(shell, condition.left);
  if (!right) return unary(shell, operator, left);
  if (operator === '=~') {
    const pattern = await expandPattern(shell, right, (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    const match = compilePattern(
      posixPattern(pattern, 'extended'),
      shell.options.has('nocasematch') ? 'i' : '',
    ).exec(left);
    shell.variables.setArray(
      'BASH_REMATCH',
      Array.from(match ?? [], (group?: string) => group ?? ''),
    );
    return match !== null;
  }
  if (operator.endsWith('='))
    return matchesWildcard(shell, left, await expandPattern(shell, right)) === (operator !== '!=');
  return binary(shell, left, operator, await expandText(shell, right), (text) => calculate(shell, text));
}

/** `test` and `[ ... ]` */
export async function test(shell: Bash, args: readonly string[]): Promise<boolean> {
  const integerOf = (text: string): bigint =>
    /^\s*[+-]?\d+\s*$/.test(text) ? BigInt(text) : fail(`${text}: integer expression expected`, 2);
  let at = 0;
  async function primary(): Promise<boolean> {
    const word = args[at++] ?? fail('argument expected', 2);
    if (at + 1 < args.length && BINARY.test(args[at]!))
      return binary(shell, word, args[at++]!, args[at++]!, integerOf);
    if (at === args.length) return word !== '';
    if (word === '!') return !(await primary());
    if (word !== '(') return UNARY.test(word) ? unary(shell, word, args[at++]!) : word !== '';
    const inner = await either();
    return args[at++] === ')' ? inner : fail("`)' expected", 2);
  }
  async function both(): Promise<boolean> {
    let result = await primary();
    while (args[at] === '-a' && ++at) result = (await primary()) && result;
    return result;
  }
  async function either(): Promise<boolean> {
    let result = await both();
    while (args[at] === '-o' && ++at) result = (await both()) || result;
    return result;
  }
  const result = args.length > 0 && (await either());
  return at === args.length
    ? result
    : fail(args.length === 2 ? `${args[0]}: unary operator expected` : 'too many arguments', 2);
}

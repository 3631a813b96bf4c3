import { fail } from '../system/failure.ts';
import type { Bash } from './bash.ts';
import { valueOf } from './special-parameters.ts';

const TOKEN =
  /\s*(\d[\w#]*|[A-Za-z_]\w*(?:\[(?:[^[\]]|\[[^\]]*\])*\])?|\+\+|--|\*\*|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S)/gy;
const MAX_NESTING = 200;

/** From the loosest to the tightest. */
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %', '**'].map((level) =>
  level.split(' '),
);

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  '||': (a, b) => a !== 0n || b !== 0n,
  '&&': (a, b) => a !== 0n && b !== 0n,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? fail('division by 0') : a / b),
  '%': (a, b) => (b === 0n ? fail('division by 0') : a % b),
  '**': (a, b) =>
    b < 0n
      ? fail('exponent less than 0')
      : b === 0n
        ? 1n
        : BigInt.asIntN(64, OPERATIONS['**']!(a, b / 2n) as bigint) ** 2n * (b % 2n ? a : 1n),
};

function numberOf(token: string): bigint {
  const [, base, hex, octal, digits = ''] = /^(?:(\d+)#|(0x)|(0))?(.*)$/i.exec(token)!;
  const radix = base ? Number(base) : hex ? 16 : octal ? 8 : 10;
  let value = 0n;
  for (const character of digits) {
    const digit = parseInt(character, radix);
    if (Number.isNaN(digit)) fail(`${token}: value too great for base (error token is "${token}")`);
    value = value * BigInt(radix) + BigInt(digit);
  }
  return BigInt.asIntN(64, value);
}

/** The key that `name[index]` means: the text itself for an associative array, and otherwise a number. */
export function keyOf(shell: Bash, name: string, index: string): string {
  if (shell.variables.find(name)?.flags.includes('A')) return index;
  const at = Number(calculate(shell, index));
  return String(at < 0 ? at + shell.variables.end(name) : at);
}

export function element(shell: Bash, name: string, key: string): string | undefined {
  const value = shell.variables.find(name)?.value;
  return value instanceof Map ? value.get(key) : key === '0' ? value : undefined;
}

/** Bash's arithmetic, in 64-bit integers. */
export function calculate(shell: Bash, text: string, nesting = 0): bigint {
  if (/^(0|-?[1-9]\d{0,17})$/.test(text)) return BigInt(text);
  const tokens = Array.from(text.matchAll(TOKEN), ([, token]) => token!);
  let at = 0;
  /** Above 0 in an operand that `&&`, `||` or `?` does not evaluate. */
  let skipping = 0;
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;
  const wrong = (): never =>
    fail(`${text.trim()}: syntax error in expression (error token is "${tokens.slice(at).join('')}")`);
  const apply = (operator: string, a: bigint, b: bigint): bigint =>
    skipping ? 0n : BigInt.asIntN(64, BigInt(OPERATIONS[operator]!(a, b)));
  const isName = (token = ''): boolean => /^[A-Za-z_]/.test(token);

  function unless(isSkipped: boolean, parse: () => bigint): bigint {
    skipping += Number(isSkipped);
    const value = parse();
    skipping -= Number(isSkipped);
    return value;
  }

  function variable(token: string): { get(): bigint; set(value: bigint): bigint } {
    if (skipping) return { get: () => 0n, set: (value) => value };
    const [, name = '', index] = /^(\w+)(?:\[(.*)\])?$/s.exec(token)!;
    const key = index === undefined ? undefined : keyOf(shell, name, index);
    return {
      get: () =>
        calculate(
          shell,
          (key === undefined ? valueOf(shell, name) : element(shell, name, key)) ?? '0',
          nesting + 1,
        ),
      set: (value) => (shell.variables.set(name, String(value), key), value),
    };
  }

  function unary(): bigint {
    if (nesting++ > MAX_NESTING) fail(`${text}: expression recursion level exceeded`);
    const value = operand(tokens[at++] ?? wrong());
    nesting--;
    return value;
  }

  function operand(token: string): bigint {
    if (token === '++' || token === '--') {
      if (!isName(tokens[at])) return unary();
      const target = variable(tokens[at++]!);
      return target.set(apply(token[0]!, target.get(), 1n));
    }
    if (token === '-' || token === '+') return apply(token, 0n, unary());
    if (token === '!') return BigInt(unary() === 0n);
    if (token === '~') return ~unary();
    if (/^\d/.test(token)) return numberOf(token);
    if (token === '(') {
      const inner = sequence();
      return accept(')') ? inner : wrong();
    }
    const target = isName(token) ? variable(token) : wrong();
    const assignment = /^(<<|>>|[-+*/%&|^]|)=$/.exec(tokens[at] ?? '')?.[1];
    if (assignment !== undefined && ++at)
      return target.set(assignment ? apply(assignment, target.get(), choice()) : choice());
    const value = target.get();
    if (tokens[at] === '++' || tokens[at] === '--') target.set(apply(tokens[at++]![0]!, value, 1n));
    return value;
  }

  function binary(level: number): bigint {
    if (level === LEVELS.length) return unary();
    let left = binary(level + 1);
    for (;;) {
      // In `5--3`, the second sign belongs to the number.
      if (LEVELS[level]![0] === '+' && /^(\+\+|--)$/.test(tokens[at] ?? ''))
        tokens.splice(at, 1, tokens[at]![0]!, tokens[at]![0]!);
      if (!LEVELS[level]!.includes(tokens[at]!)) return left;
      const operator = tokens[at++]!;
      const isDecided = operator === (left === 0n ? '&&' : '||');
      left = apply(
        operator,
        left,
        unless(isDecided, () => binary(operator === '**' ? level : level + 1)),
      );
    }
  }

  function choice(): bigint {
    const condition = binary(0);
    if (!accept('?')) return condition;
    const yes = unless(condition === 0n, sequence);
    const no = accept(':') ? unless(condition !== 0n, choice) : wrong();
    return condition === 0n ? no : yes;
  }

  function sequence(): bigint {
    let value = choice();
    while (accept(',')) value = choice();
    return value;
  }

  const value = tokens.length === 0 ? 0n : sequence();
  return at < tokens.length ? wrong() : value;
}

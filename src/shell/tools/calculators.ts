import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import { compilePattern, posixPattern } from '../system/patterns.ts';
import type { Process, Program } from '../system/process.ts';
import { compareText } from '../system/text.ts';

const COMPARISONS: Record<string, number[]> = {
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
  '=': [0],
  '==': [0],
  '!=': [-1, 1],
};

/** Reads operators, from the loosest level to the tightest, off the front of the tokens. */
function evaluate<T>(
  tokens: string[],
  levels: readonly string[],
  operand: () => T,
  apply: (operator: string, a: T, b: T) => T,
): T {
  const [level, ...tighter] = levels;
  if (level === undefined) return operand();
  let value = evaluate(tokens, tighter, operand, apply);
  while (level.split(' ').includes(tokens[0]!))
    value = apply(tokens.shift()!, value, evaluate(tokens, level === '^' ? levels : tighter, operand, apply));
  return value;
}

/** digits / 10^scale */
type Decimal = readonly [digits: bigint, scale: number];

const MAX_EXPONENT = 100_000;

function atScale([digits, scale]: Decimal, wanted: number): bigint {
  return wanted >= scale ? digits * 10n ** BigInt(wanted - scale) : digits / 10n ** BigInt(scale - wanted);
}

function operate(operator: string, a: Decimal, b: Decimal, scale: number): Decimal {
  const common = Math.max(a[1], b[1]);
  const [x, y] = [atScale(a, common), atScale(b, common)];
  const cut = (exact: Decimal, most: number): Decimal => [
    atScale(exact, Math.min(exact[1], most)),
    Math.min(exact[1], most),
  ];
  if (operator === '+' || operator === '-') return [operator === '+' ? x + y : x - y, common];
  if (operator === '*') return cut([a[0] * b[0], a[1] + b[1]], Math.max(scale, common));
  if (operator === '/') return [(x * 10n ** BigInt(scale)) / (y || fail('Divide by zero')), scale];
  if (operator === '%') return operate('-', a, [operate('/', a, b, scale)[0] * b[0], scale + b[1]], scale);
  if (operator === '^') {
    const times = Math.abs(Number(atScale(b, 0)));
    const power: Decimal = [
      a[0] ** BigInt(times > MAX_EXPONENT ? fail('exponent too large') : times),
      a[1] * times,
    ];
    return y < 0n ? operate('/', [1n, 0], power, scale) : cut(power, Math.max(scale, a[1]));
  }
  return [
    BigInt(
      COMPARISONS[operator]?.includes(Math.sign(Number(x - y))) ??
        (operator === '&&' ? x !== 0n && y !== 0n : x !== 0n || y !== 0n),
    ),
    0,
  ];
}

function squareRoot(value: Decimal, scale: number): Decimal {
  const square = value[0] < 0n ? fail('Square root of a negative number') : atScale(value, 2 * scale);
  let root = square;
  for (let next = (root + 1n) / 2n; next < root; next = (root + square / root) / 2n) root = next;
  return [root, scale];
}

/** Expressions, variables, `scale` and `sqrt`, but no loops or functions. */
async function bc(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'l|mathlib q|quiet');
  const variables = new Map<string, Decimal>([['scale', [options.has('l') ? 20n : 0n, 0]]]);
  const scale = (): number => Math.min(Number(atScale(variables.get('scale')!, 0)), MAX_EXPONENT);
  let tokens: string[] = [];
  const expression = (): Decimal =>
    evaluate(tokens, ['||', '&&', '< <= > >= == !=', '+ -', '* / %', '^'], operand, (operator, a, b) =>
      operate(operator, a, b, scale()),
    );
  function operand(): Decimal {
    const token = tokens.shift() ?? '';
    if (token === '-') return operate('-', [0n, 0], operand(), 0);
    if (/^[\d.]/.test(token)) return [BigInt(token.replace('.', '')), token.split('.')[1]?.length ?? 0];
    if (token !== '(' && token !== 'sqrt') {
      if (!/^[a-z]/.test(token)) fail('syntax error');
      return tokens[0] === '(' || /^([io]base|print|define)$/.test(token)
        ? fail(`Skep does not support ${token}`)
        : (variables.get(token) ?? [0n, 0]);
    }
    const value = token === '(' ? expression() : operand();
    if (token === 'sqrt') return squareRoot(value, Math.max(scale(), value[1]));
    return tokens.shift() === ')' ? value : fail('syntax error');
  }
  await process.eachInput(options.operands, async (input) => {
    for await (const lines of input.lines())
      for (const statement of lines.flatMap((line) => line.split(';'))) {
        tokens = statement.match(/\d*\.?\d+\.?|\w+|[<>=!]=|&&|\|\||\S/g) ?? [];
        if (tokens[0] === 'quit') return;
        if (tokens.length === 0) continue;
        const [name] = tokens[1] === '=' && !/^[io]base$/.test(tokens[0]!) ? tokens.splice(0, 2) : [];
        const [digits, places] = expression();
        if (tokens.length > 0) fail('syntax error');
        const text = String(digits < 0n ? -digits : digits).padStart(places, '0');
        if (name) variables.set(name, [digits, places]);
        else
          await process.stdout.write(
            `${digits < 0n ? '-' : ''}${digits === 0n || places === 0 ? (digits === 0n ? 0 : text) : `${text.slice(0, -places)}.${text.slice(-places)}`}\n`,
          );
      }
  });
}

async function expr({ args, stdout }: Process): Promise<number> {
  const tokens = [...args];
  const isInteger = (text: string): boolean => /^-?\d+$/.test(text);
  const isTrue = (text: string): boolean => !/^(-?0+)?$/.test(text);
  function apply(operator: string, a: string, b: string): string {
    if (operator === '|') return isTrue(a) ? a : b;
    if (operator === '&') return isTrue(a) && isTrue(b) ? a : '0';
    if (operator === ':') {
      const found = compilePattern(`^(?:${posixPattern(b, 'basic')})`).exec(a);
      return b.includes('\\(') ? (found?.[1] ?? '') : String(found?.[0].length ?? 0);
    }
    if (isInteger(a) && isInteger(b)) return String(operate(operator, [BigInt(a), 0], [BigInt(b), 0], 0)[0]);
    return String(
      Number(COMPARISONS[operator]?.includes(compareText(a, b)) ?? fail('non-integer argument', 2)),
    );
  }
  const expression = (): string =>
    evaluate(tokens, ['|', '&', '< <= > >= = == !=', '+ -', '* / %', ':'], operand, apply);
  function operand(): string {
    const token = tokens.shift() ?? fail('syntax error: missing argument', 2);
    if (token === 'length') return String(Array.from(operand()).length);
    if (token === 'substr')
      return Array.from(operand())
        .splice(Number(operand()) - 1, Number(operand()))
        .join('');
    const value = token === '(' ? expression() : token;
    return token !== '(' || tokens.shift() === ')' ? value : fail("syntax error: expecting ')'", 2);
  }
  const value = expression();
  if (tokens.length > 0) fail(`syntax error: unexpected argument '${tokens[0]}'`, 2);
  await stdout.write(`${value}\n`);
  return Number(!isTrue(value));
}

export const CALCULATORS: Record<string, Program> = { bc, expr };

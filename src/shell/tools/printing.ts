import { formatTime } from '../system/dates.ts';
import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import { type Directive, DIRECTIVE, directiveOf, formatNumber, pad } from '../system/printf.ts';
import type { Process, Program } from '../system/process.ts';
import { bytesOf, textOf, unescaped } from '../system/text.ts';

const LINES_AT_ONCE = 4096;

export function echo({ args, stdout }: Process): Promise<void> {
  const count = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const flags = args.slice(0, count < 0 ? undefined : count).join('');
  const text = (count < 0 ? '' : args.slice(count).join(' ')) + (flags.includes('n') ? '' : '\n');
  return stdout.write(/e[^E]*$/.test(flags) ? unescaped(text.replace(/(?<!\\)\\c.*/s, ''), 'echo') : text);
}

/** The shell's printf, which uses its format again until the arguments run out. */
export async function formatted(
  process: Process,
  [format = fail('usage: printf format [arguments]', 2), ...args]: readonly string[],
): Promise<string> {
  let at = 0;
  const invalid: string[] = [];
  function numeral(pattern: RegExp): string {
    const word = args[at++] ?? '';
    if (/^['"]/.test(word)) return String(word.codePointAt(1) ?? 0);
    const found = pattern.exec(word)?.[0] ?? '';
    if (found !== word) invalid.push(word);
    return found.trim() || '0';
  }
  function integer(): bigint {
    const text = numeral(/^\s*[-+]?(0x[\da-f]+|0[0-7]*|\d+)/i);
    return BigInt(text.replace(/^[-+]/, '').replace(/^0(?=\d)/, '0o')) * (text.startsWith('-') ? -1n : 1n);
  }
  function convert(directive: Directive): string {
    const { letter, precision } = directive;
    if (letter === '%') return letter;
    if (letter.startsWith('(')) {
      const seconds = at < args.length ? Number(integer()) : -1;
      return formatTime(
        letter.slice(1, -2),
        seconds < 0 ? Date.now() : seconds * 1000,
        process.environment.get('TZ'),
      );
    }
    if (/[diouxX]/.test(letter)) return formatNumber(integer(), directive);
    if (/[efg]/i.test(letter))
      return formatNumber(Number(numeral(/^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i)), directive);
    if (!/[sbqc]/.test(letter)) fail(`\`${letter || '%'}': invalid format character`);
    const word = args[at++] ?? '';
    const text =
      letter === 'b'
        ? unescaped(word, 'echo')
        : letter === 'q'
          ? word.replace(/[^\p{L}\w@%+=:./\n-]/gu, '\\$&').replaceAll('\n', "$$'\\n'") || "''"
          : word;
    if (directive.width === 0 && precision === undefined && letter !== 'c') return text;
    // Bash measures text in bytes.
    const bytes = bytesOf(text).subarray(0, letter === 'c' ? 1 : precision);
    return pad(textOf(bytes), directive, bytes.length);
  }
  const pieces = new RegExp(`${DIRECTIVE.source}|[^%]+`, 'gs');
  let text = '';
  do {
    text += format.replace(pieces, (piece, ...groups: string[]) =>
      piece.startsWith('%') ? convert(directiveOf(groups, () => Number(integer()))) : unescaped(piece),
    );
  } while (at > 0 && at < args.length);
  for (const word of invalid) await process.complain(`${word}: invalid number`);
  return text;
}

async function seq({ args, stdout }: Process): Promise<void> {
  // A negative number is no flag.
  const options = parseOptions(
    args.map((word) => word.replace(/^-(?=[\d.])/, ' -')),
    'w|equal-width s|separator= f|format=',
  );
  const words = options.operands.map((word) =>
    Number.isNaN(Number(word || 'x')) ? fail(`invalid floating point argument: '${word}'`) : word.trim(),
  );
  const last = words.pop() ?? fail('missing operand');
  const [first = '1', step = '1'] = words;
  if (Number(step) === 0) fail(`invalid Zero increment value: '${step}'`);
  const decimals = Math.max(...[first, step].map((word) => word.split('.')[1]?.length ?? 0));
  const width = options.has('w')
    ? Math.max(
        first.length,
        ...[first, last].map((word) => Number(word).toFixed(decimals).length),
        decimals ? 0 : last.length,
      )
    : 0;
  const format = options.value('f') ?? (width ? `%0${width}.${decimals}f` : undefined);
  const shown = (value: number): string =>
    format?.replace(DIRECTIVE, (whole, ...groups: string[]) =>
      whole === '%%'
        ? '%'
        : formatNumber(
            value,
            directiveOf(groups, () => 0),
          ),
    ) ?? value.toFixed(decimals);
  const count = Math.floor((Number(last) - Number(first)) / Number(step) + 1e-9) + 1;
  const separator = options.value('s') ?? '\n';
  for (let start = 0; start < count; start += LINES_AT_ONCE) {
    const numbers = Array.from({ length: Math.min(LINES_AT_ONCE, count - start) }, (_, at) =>
      shown(Number(first) + (start + at) * Number(step)),
    );
    await stdout.write(numbers.join(separator) + (start + LINES_AT_ONCE < count ? separator : '\n'));
  }
}

export const PRINTING: Record<string, Program> = {
  echo,
  seq,
  printf: async (process) => process.stdout.write(await formatted(process, process.args)),
  async yes({ args, stdout }) {
    for (;;) await stdout.write(`${args.join(' ') || 'y'}\n`.repeat(LINES_AT_ONCE));
  },
  true: async () => 0,
  false: async () => 1,
};

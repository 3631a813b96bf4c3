/** Lines of a test file that belong together: a statement or a command, and what follows `----`. */
export interface Step {
  /** From 0, where the step's own lines start and end in the file. */
  readonly start: number;
  readonly end: number;
  readonly input: readonly string[];
  readonly expected: readonly string[];
}

const DIVIDER = '----';

/** Blank lines part the steps, and lines starting with `#` before one are comments. */
export function parseSteps(lines: readonly string[]): Step[] {
  const steps: Step[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (lines[start] === '' || lines[start]!.startsWith('#')) continue;
    const end = lines.includes('', start) ? lines.indexOf('', start) : lines.length;
    const own = lines.slice(start, end);
    const divider = own.includes(DIVIDER) ? own.indexOf(DIVIDER) : own.length;
    steps.push({ start, end, input: own.slice(0, divider), expected: own.slice(divider + 1) });
    start = end;
  }
  return steps;
}

/** The file with each step's outcome in place of what it expected. */
export function withOutcomes(
  lines: readonly string[],
  steps: readonly Step[],
  outcomes: readonly string[][],
): string[] {
  return steps.reduceRight(
    (result, { start, end, input }, index) => {
      const outcome = outcomes[index]!;
      return result.toSpliced(
        start,
        end - start,
        ...input,
        ...(outcome.length > 0 ? [DIVIDER, ...outcome] : []),
      );
    },
    [...lines],
  );
}

/** Spells out what cannot be seen or typed, as `\x01`. An empty line would end the step, so it is `(empty)`. */
export function visible(line: string): string {
  if (line === '') return '(empty)';
  return line.replace(/[\0-\x08\n-\x1f]| $/g, (c) => `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** The reverse of `visible`. It gives bytes, so that `\xff` can spoil a file's UTF-8. */
export function bytesOf(lines: readonly string[]): Uint8Array {
  const text = lines.map((line) => (line === '(empty)' ? '\n' : `${line}\n`)).join('');
  const parts = text.split(/\\x([\da-f]{2})/);
  return Buffer.concat(parts.map((part, i) => Buffer.from(part, i % 2 === 1 ? 'hex' : 'utf8')));
}

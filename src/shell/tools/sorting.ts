import { fail } from '../system/failure.ts';
import { parseOptions } from '../system/options.ts';
import type { Process, Program } from '../system/process.ts';
import { compareText, joinLines } from '../system/text.ts';

/** A key of `sort`: how to get it from a line, and how to order two. */
interface SortKey {
  readonly of: (line: string) => string | number;
  readonly sign: number;
}

const ORDERINGS = 'bdfghMnrRV';
const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const NUMBER = /^[ \t]*(-?\d*\.?\d*)([KkMGTP]?)/;

function valueOf(flags: string): (text: string) => string | number {
  if (flags.includes('n')) return (text) => Number(NUMBER.exec(text)![1]) || 0;
  if (flags.includes('g')) return (text) => (Number.isNaN(parseFloat(text)) ? -Infinity : parseFloat(text));
  if (flags.includes('M')) return (text) => MONTHS.indexOf(text.trimStart().slice(0, 3).toUpperCase());
  if (flags.includes('h'))
    return (text) => {
      const [, digits, unit] = NUMBER.exec(text)!;
      // The unit counts before the number: 1M comes after 2000K.
      return (Number(digits) || 0) * 1e30 ** (unit ? 'KMGTP'.indexOf(unit.toUpperCase()) + 1 : 0);
    };
  if (flags.includes('R')) {
    const places = new Map<string, number>();
    return (text) => places.get(text) ?? places.set(text, Math.random()).get(text)!;
  }
  return (whole) => {
    let text = flags.includes('d') ? whole.replace(/[^a-z\d \t]/gi, '') : whole;
    if (flags.includes('f')) text = text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
    // In a version, numbers count by their value, and come before letters, which come before the rest.
    return flags.includes('V')
      ? text.replace(/(\d+)|[^a-z]/gi, (other, digits?: string) =>
          digits ? digits.padStart(40, '0') : `~${other}`,
        )
      : text;
  };
}

function sortKey(definition: string, separator: string | undefined, general: string): SortKey {
  const [, from, fromCharacter = '1', fromFlags = '', to, toCharacter = '0', toFlags = ''] =
    new RegExp(
      `^([1-9]\\d*)(?:\\.(\\d+))?([${ORDERINGS}]*)(?:,(\\d+)(?:\\.(\\d+))?([${ORDERINGS}]*))?$`,
    ).exec(definition) ?? fail(`invalid key: '${definition}'`);
  const flags = fromFlags + toFlags || general;
  const [skipsAtStart, skipsAtEnd] = [fromFlags, toFlags].map((own) =>
    (fromFlags + toFlags ? own : general).includes('b'),
  );
  const isBlank = (line: string, at: number): boolean => line[at] === ' ' || line[at] === '\t';
  function endOf(line: string, fields: number): number {
    let at = separator && fields > 0 ? -1 : 0;
    for (let field = 0; field < fields && at < line.length; field++) {
      if (separator) at = (line.indexOf(separator, at + 1) + 1 || line.length + 1) - 1;
      else {
        while (isBlank(line, at)) at++;
        while (at < line.length && !isBlank(line, at)) at++;
      }
    }
    return at;
  }
  function startOf(line: string, field: number, skipsBlanks?: boolean): number {
    let at = endOf(line, field - 1) + Number(separator !== undefined && field > 1);
    while (skipsBlanks && isBlank(line, at)) at++;
    return at;
  }
  const value = valueOf(flags);
  return {
    sign: flags.includes('r') ? -1 : 1,
    of(line) {
      const end =
        to === undefined
          ? undefined
          : toCharacter === '0'
            ? endOf(line, Number(to))
            : startOf(line, Number(to), skipsAtEnd) + Number(toCharacter);
      return value(line.slice(startOf(line, Number(from), skipsAtStart) + Number(fromCharacter) - 1, end));
    },
  };
}

async function sort(process: Process): Promise<void> {
  process.troubleCode = 2;
  const options = parseOptions(
    process.args,
    `b|ignore-leading-blanks d|dictionary-order f|ignore-case g|general-numeric-sort h|human-numeric-sort M|month-sort n|numeric-sort r|reverse
     R|random-sort V|version-sort k|key= t|field-separator= u|unique s|stable o|output= c|check m|merge z|zero-terminated S|buffer-size= T= parallel=`,
  );
  const [separator, end] = [options.value('t'), options.has('z') ? '\0' : '\n'];
  if (separator !== undefined && separator.length !== 1)
    fail(`multi-character tab '${separator}'. For a tab, write -t$'\\t'.`);
  const general = Array.from(ORDERINGS)
    .filter((flag) => options.has(flag))
    .join('');
  const keys = (options.has('k') ? options.all('k') : ['1']).map((definition) =>
    sortKey(definition, separator, general),
  );
  let lines: string[] = [];
  for (const path of options.operands.length > 0 ? options.operands : ['-'])
    lines = lines.concat(await (await process.open(path)).allLines(end));
  const columns = keys.map((key) => lines.map(key.of));
  const lastResort = options.has('u', 's') ? 0 : options.has('r') ? -1 : 1;
  function compare(a: number, b: number): number {
    for (let at = 0; at < keys.length; at++) {
      const first = columns[at]![a]!;
      const second = columns[at]![b]!;
      if (first !== second) return first < second ? -keys[at]!.sign : keys[at]!.sign;
    }
    return lastResort && lastResort * compareText(lines[a]!, lines[b]!);
  }
  if (options.has('c')) {
    const at = lines.findIndex((_, index) => index > 0 && compare(index - 1, index) > 0);
    return at < 0 ? undefined : fail(`${options.operands[0] ?? '-'}:${at + 1}: disorder: ${lines[at]}`, 1);
  }
  let order = [...lines.keys()].sort(compare);
  if (options.has('u')) order = order.filter((line, at) => at === 0 || compare(order[at - 1]!, line) !== 0);
  const output = options.has('o') ? await process.files.create(options.value('o')!) : process.stdout;
  await output.write(
    joinLines(
      order.map((at) => lines[at]!),
      end,
    ),
  );
}

async function uniq(process: Process): Promise<void> {
  const options = parseOptions(
    process.args,
    'c|count d|repeated D u|unique i|ignore-case f|skip-fields= s|skip-chars= w|check-chars=',
  );
  const [path = '-', target] = options.operands;
  const input = await process.open(path);
  const output = target ? await process.files.create(target) : process.stdout;
  const fields = options.has('f') && new RegExp(`^([ \\t]*[^ \\t]*){${options.count('f')}}`);
  const [start, width, ignoresCase] = [
    options.count('s') ?? 0,
    options.count('w') ?? Infinity,
    options.has('i'),
  ];
  const [counts, showsAll, onlyRepeated, onlyUnique] = [
    options.has('c'),
    options.has('D'),
    options.has('d', 'D'),
    options.has('u'),
  ];
  let [first, key, count, text] = ['', '', 0, ''];
  function finish(): void {
    if (count > 0 && !showsAll && !(count > 1 ? onlyUnique : onlyRepeated))
      text += `${counts ? `${String(count).padStart(7)} ` : ''}${first}\n`;
  }
  for await (const lines of input.lines()) {
    for (const line of lines) {
      const part = (fields ? line.replace(fields, '') : line).slice(start, start + width);
      const next = ignoresCase ? part.toLowerCase() : part;
      if (count === 0 || next !== key) {
        finish();
        [first, key, count] = [line, next, 0];
      }
      if (++count > 1 && showsAll) text += `${count === 2 ? `${first}\n` : ''}${line}\n`;
    }
    await output.write(text);
    text = '';
  }
  finish();
  await output.write(text);
}

async function comm(process: Process): Promise<void> {
  const options = parseOptions(process.args, '1 2 3');
  if (options.operands.length !== 2) fail('two files must be given');
  const left = await (await process.open(options.operands[0]!)).allLines();
  const right = await (await process.open(options.operands[1]!)).allLines();
  const shown = ['1', '2', '3'].filter((column) => !options.has(column));
  const lines: string[] = [];
  let differs = false;
  for (let [i, j] = [0, 0]; i < left.length || j < right.length; ) {
    const order = i === left.length ? 1 : j === right.length ? -1 : compareText(left[i]!, right[j]!);
    const indent = shown.indexOf(order < 0 ? '1' : order > 0 ? '2' : '3');
    if (indent >= 0) lines.push('\t'.repeat(indent) + (order > 0 ? right[j] : left[i]));
    [i, j, differs] = [i + Number(order <= 0), j + Number(order >= 0), differs || order !== 0];
  }
  await process.stdout.write(joinLines(lines));
  if (differs && [left, right].some((side) => side.some((line, at) => at > 0 && side[at - 1]! > line)))
    fail('input is not in sorted order');
}

async function shuf(process: Process): Promise<void> {
  const options = parseOptions(process.args, 'n|head-count= i|input-range= e|echo');
  const [low = 0, high = 0] = options.value('i')?.split('-').map(Number) ?? [];
  const lines = options.has('i')
    ? undefined
    : options.has('e')
      ? options.operands
      : await (await process.open(options.operands[0] ?? '-')).allLines();
  const size = lines?.length ?? high - low + 1;
  // Fisher and Yates's shuffle, keeping only the places that it has changed.
  const moved = new Map<number, number>();
  const picked = Array.from({ length: Math.min(options.count('n') ?? size, size) }, (_, at) => {
    const other = at + Math.floor(Math.random() * (size - at));
    const index = moved.get(other) ?? other;
    moved.set(other, moved.get(at) ?? at);
    return lines?.[index] ?? String(low + index);
  });
  await process.stdout.write(joinLines(picked));
}

export const SORTING: Record<string, Program> = { sort, uniq, comm, shuf };

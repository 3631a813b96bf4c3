import { formatTime, timeOfWall } from '../../system/dates.ts';
import { charactersOf, sliceCharacters } from '../../system/text.ts';
import type { Runtime } from './runtime.ts';
import {
  compare,
  InputText,
  isNumeric,
  numberOf,
  patternOf,
  splitFields,
  sprintf,
  type Table,
  textOfValue as text,
  type Value,
} from './values.ts';

/** `tables` has the arguments that are arrays, at their places. */
type AwkFunction = (args: Value[], runtime: Runtime, tables: (Table | undefined)[]) => Value | Promise<Value>;

/** Which arguments of a function are arrays. */
export const TABLE_ARGUMENTS: Record<string, number[]> = {
  split: [1],
  match: [2],
  asort: [0, 1],
  asorti: [0, 1],
};

/** Which argument is a regular expression, and so is not matched against `$0`. */
export const PATTERN_ARGUMENT: Record<string, number> = { split: 2, match: 1, sub: 0, gsub: 0, gensub: 0 };

function fill(table: Table, values: readonly Value[], first = 1): number {
  table.clear();
  values.forEach((value, at) => table.set(String(at + first), value));
  return values.length;
}

/** Numbers come before text. */
export function order(a: Value, b: Value): number {
  return Number(isNumeric(b)) - Number(isNumeric(a)) || compare(a, b);
}

/** Replaces the nth match, or all of them for 0. Only `gensub` has groups. */
export function substitute(
  pattern: Value,
  replacement: string,
  subject: string,
  nth: number,
  hasGroups = false,
): [text: string, count: number] {
  let [count, lastEnd] = [0, -1];
  const changed = subject.replace(patternOf(text(pattern), nth === 1 ? '' : 'g'), (...groups: string[]) => {
    const [found, at] = [groups[0]!, Number(groups.at(-2))];
    if (found === '' && at === lastEnd) return '';
    lastEnd = at + found.length;
    if (++count !== nth && nth > 0) return found;
    return replacement.replace(hasGroups ? /&|\\[\d&\\]/g : /&|\\&|\\\\(?=&)/g, (mark) =>
      mark === '&' ? found : /\d/.test(mark) ? (groups.slice(0, -2)[Number(mark[1])] ?? '') : mark[1]!,
    );
  });
  return [changed, count];
}

/** One program's functions: `rand` gives the same numbers every time, until `srand` is called. */
export function awkFunctions(): Map<string, AwkFunction> {
  let [seed, state] = [0, 0];
  const numeric = (['sin', 'cos', 'atan2', 'exp', 'log', 'sqrt'] as const).map(
    (name): [string, AwkFunction] => [name, ([a, b]) => Math[name](numberOf(a), numberOf(b))],
  );
  const others: Record<string, AwkFunction> = {
    int: ([value]) => Math.trunc(numberOf(value)),
    length: (args, runtime, [table]) =>
      table?.size ?? charactersOf(args.length > 0 ? text(args[0]) : runtime.record).length,
    tolower: ([value]) => text(value).toLowerCase(),
    toupper: ([value]) => text(value).toUpperCase(),
    sprintf: ([format, ...values]) => sprintf(text(format), values),
    substr(args) {
      const start = Math.max(Math.trunc(numberOf(args[1])), 1) - 1;
      return sliceCharacters(
        text(args[0]),
        start,
        args.length > 2 ? start + Math.max(Math.trunc(numberOf(args[2])), 0) : undefined,
      );
    },
    index([value, part]) {
      const at = text(value).indexOf(text(part));
      return at < 0 ? 0 : charactersOf(text(value).slice(0, at)).length + 1;
    },
    split: (args, runtime, tables) =>
      fill(
        tables[1]!,
        splitFields(text(args[0]), args.length > 2 ? text(args[2]) : runtime.setting('FS')).map(
          (field) => new InputText(field),
        ),
      ),
    match([value, pattern], runtime, tables) {
      const found = patternOf(text(pattern)).exec(text(value));
      if (tables[2])
        fill(
          tables[2],
          Array.from(found ?? [], (group?: string) => new InputText(group ?? '')),
          0,
        );
      runtime.cell('RLENGTH').value = found ? charactersOf(found[0]).length : -1;
      return (runtime.cell('RSTART').value = found
        ? charactersOf(text(value).slice(0, found.index)).length + 1
        : 0);
    },
    gensub: (args, runtime) =>
      substitute(
        args[0],
        text(args[1]),
        args.length > 3 ? text(args[3]) : runtime.record,
        /^g/i.test(text(args[2])) ? 0 : numberOf(args[2]) || 1,
        true,
      )[0],
    asort: (_, __, [from, to = from]) => fill(to!, [...from!.values()].sort(order)),
    asorti: (_, __, [from, to = from]) => fill(to!, [...from!.keys()].sort()),
    rand() {
      state = (state + 0x9e3779b9) | 0;
      const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
    },
    srand(args) {
      const previous = seed;
      state = seed = Math.trunc(args.length > 0 ? numberOf(args[0]) : Date.now() / 1000);
      return previous;
    },
    systime: () => Math.floor(Date.now() / 1000),
    strftime: ([format = '%a %b %e %T %Z %Y', seconds = Date.now() / 1000, isUtc], { process }) =>
      formatTime(
        text(format),
        numberOf(seconds) * 1000,
        numberOf(isUtc) ? undefined : process.environment.get('TZ'),
      ),
    mktime([fields], { process }) {
      const [year, month, ...rest] = text(fields).trim().split(/\s+/).map(Number);
      const wall = Date.UTC(year!, month! - 1, ...rest.slice(0, 4));
      return rest.length < 4 || Number.isNaN(wall)
        ? -1
        : timeOfWall(wall, process.environment.get('TZ')) / 1000;
    },
    system: ([command], runtime) => runtime.run(text(command)),
    close: ([name], runtime) => runtime.close(text(name)),
    fflush: (_, runtime) => runtime.flush().then(() => 0),
  };
  return new Map([...numeric, ...Object.entries(others)]);
}

import { diffArrays } from 'diff';

const LINE_END = /\r\n|\r|\n/g;

/** Only lines that were shuffled wholesale take this long to match. They then count as edited. */
const DIFF_MILLISECONDS = 2000;

/** The editor knows one kind of line end, so it is given this. */
export function withPlainLineEnds(text: string): string {
  return text.replace(LINE_END, '\n');
}

/**
 * Gives each line of `edited` the end that it has in `original`. A line that was changed keeps the end of the
 * line that it stands for, and a new one ends as the line before it does.
 */
export function withLineEndsOf(original: string, edited: string): string {
  const ends = original.match(LINE_END) ?? ['\n'];
  if (ends.every((end) => end === ends[0])) return edited.replace(LINE_END, ends[0]);
  const lines = edited.split(LINE_END);
  const kept = matchLines(original.split(LINE_END), lines);
  const keptSources = new Set(kept.values());
  let source = -1;
  let previous = '';
  const ended = lines.map((line, index) => {
    source = kept.get(index) ?? (keptSources.has(source + 1) ? source : source + 1);
    const end = ends[Math.min(Math.max(source, 0), ends.length - 1)]!;
    // An empty line's LF would join the CR before it into one line end.
    previous = previous === '\r' && line === '' && end === '\n' ? '\r\n' : end;
    return index === lines.length - 1 ? line : line + previous;
  });
  return ended.join('');
}

/** For each line of `after` that was left alone, its number in `before`. */
function matchLines(before: readonly string[], after: readonly string[]): Map<number, number> {
  // Lines that only one side has are left out, so that Replace All costs the diff nothing.
  const [from, to] = [sharedLines(before, after), sharedLines(after, before)];
  const changes = diffArrays(
    from.map((index) => before[index]!),
    to.map((index) => after[index]!),
    { timeout: DIFF_MILLISECONDS },
  );
  const matches = new Map<number, number>();
  let [old, now] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      matches.set(to[now + step]!, from[old + step]!);
    if (!added) old += count;
    if (!removed) now += count;
  }
  return matches;
}

function sharedLines(lines: readonly string[], others: readonly string[]): number[] {
  const known = new Set(others);
  return lines.flatMap((line, index) => (known.has(line) ? index : []));
}

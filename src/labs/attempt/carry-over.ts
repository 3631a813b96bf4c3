// A file that a student edited or uploaded is handed in as its bytes. To replay that on the hidden data, the edit
// is worked out from the file as it was, and made again in the file's hidden twin.
import { type ArrayChange, diffArrays, diffChars } from 'diff';

/** Lines added and removed, beyond those that a find-and-replace explains. */
const MAX_EDITED_LINES = 100;
const MAX_EDITED_CHARACTERS = 200;

type Rewrite = (line: string) => string;

/**
 * Does to `twin` what made `edited` of `original`: find and replace, and lines added, changed or removed. Lines at
 * either end are known by their place, and others by their text. Nothing if `edited` is not such an edit.
 *
 *     carryOver('id;n\n1;5\n', '1,5\n', 'id;n\n2;7\n3;8\n')  →  '2,7\n3,8\n'
 */
export function carryOver(original: string, edited: string, twin: string): string | undefined {
  if (edited === original) return twin;
  const [before, after] = [linesOf(original), linesOf(edited)];
  const [best] = [(line: string) => line, ...replacementsBetween(before, after)]
    .flatMap((rewrite, guess) => {
      const changes = diffArrays(before.map(rewrite), after, { maxEditLength: MAX_EDITED_LINES });
      const kept =
        changes?.flatMap(({ added, removed, value }) => (added || removed ? [] : value)).length ?? 0;
      // A guessed replacement fits the line that it was guessed from, so that line proves nothing.
      const evidence = guess === 0 ? kept : kept - 1;
      const isAlike = evidence * 2 >= before.length && kept * 2 > Math.min(before.length, after.length);
      return changes && isAlike ? { rewrite, changes, kept } : [];
    })
    .sort((a, b) => b.kept - a.kept);
  if (!best) return undefined;
  const lineEnd = /\r?\n/.exec(edited)?.[0] ?? '\n';
  const lines = patched(linesOf(twin).map(best.rewrite), best.changes);
  return lines.join(lineEnd) + (edited.endsWith('\n') ? lineEnd : '');
}

function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** Guesses at a find-and-replace, from the last line that differs and from the first. */
function replacementsBetween(before: readonly string[], after: readonly string[]): Rewrite[] {
  const fromEnd = before.findLastIndex((line, at) => line !== after[at + after.length - before.length]);
  const fromStart = before.findIndex((line, at) => line !== after[at]);
  const pairs = [
    [before[fromEnd], after[fromEnd + after.length - before.length]],
    [before[fromStart], after[fromStart]],
  ];
  return pairs.flatMap(([from, to]) => (from && to ? replacementIn(from, to) : []));
}

function replacementIn(from: string, to: string): Rewrite {
  const changes = diffChars(from, to, { maxEditLength: MAX_EDITED_CHARACTERS }) ?? [];
  const replacements = new Map(
    changes.flatMap(({ removed, value }, at) =>
      removed ? [[value, changes[at + 1]?.added ? changes[at + 1]!.value : ''] as const] : [],
    ),
  );
  return (line) => [...replacements].reduce((text, [found, put]) => text.split(found).join(put), line);
}

function patched(lines: readonly string[], changes: readonly ArrayChange<string>[]): string[] {
  const isKept = ({ added, removed }: ArrayChange<string>): boolean => !added && !removed;
  const [first, last] = [changes.findIndex(isKept), changes.findLastIndex(isKept)];
  const [head, tail] = [changes.slice(0, first), changes.slice(last + 1)];
  const linesIn = (part: readonly ArrayChange<string>[], how: 'added' | 'removed'): string[] =>
    part.flatMap((change) => (change[how] ? change.value : []));
  const replaced = new Map<string, string[]>();
  for (let at = first; at < last; at++) {
    const { removed, value } = changes[at]!;
    const added = changes[at + 1]!.added ? changes[at + 1]!.value : [];
    if (removed) value.forEach((line, index) => replaced.set(line, index === 0 ? added : []));
  }
  const body = lines.slice(linesIn(head, 'removed').length, lines.length - linesIn(tail, 'removed').length);
  return [
    ...linesIn(head, 'added'),
    ...body.flatMap((line) => replaced.get(line) ?? line),
    ...linesIn(tail, 'added'),
  ];
}

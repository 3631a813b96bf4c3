import type { ScriptStatement } from '../../engine/language.ts';

interface Compared {
  readonly statement: ScriptStatement;
  readonly words: ReadonlySet<string>;
  /** The same for two statements that differ only as Format would make them. */
  readonly key: string;
  origin?: Compared;
}

/** Even two statements with no word in common are paired, if one stands where the other stood. */
const LEAST_LIKENESS = 0.01;

function compared(statement: ScriptStatement): Compared {
  const words = statement.text.toLowerCase().match(/\w+|\S/g) ?? [];
  return { statement, words: new Set(words), key: words.join(' ') };
}

function likeness(first: Compared, second: Compared): number {
  if (first.key === second.key) return 1;
  let shared = 0;
  for (const word of first.words) if (second.words.has(word)) shared++;
  return Math.max(LEAST_LIKENESS, (1.8 * shared) / (first.words.size + second.words.size));
}

function groupBy<Key>(items: readonly Compared[], keyOf: (item: Compared) => Key): Map<Key, Compared[]> {
  const groups = new Map<Key, Compared[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Pairs statements in order, so that the pairs are as alike as can be: a weighted longest common subsequence. */
function align(before: Compared[], now: Compared[]): void {
  let head = 0;
  for (; head < now.length && before[head]?.key === now[head]!.key; head++) now[head]!.origin = before[head];
  const [olds, news] = [before.slice(head), now.slice(head)];
  const best = Array.from({ length: olds.length + 1 }, () => new Float32Array(news.length + 1));
  for (let i = olds.length - 1; i >= 0; i--)
    for (let j = news.length - 1; j >= 0; j--)
      best[i]![j] = Math.max(
        likeness(olds[i]!, news[j]!) + best[i + 1]![j + 1]!,
        best[i + 1]![j]!,
        best[i]![j + 1]!,
      );
  for (let [i, j] = [0, 0]; i < olds.length && j < news.length; ) {
    if (best[i]![j] === Math.fround(likeness(olds[i]!, news[j]!) + best[i + 1]![j + 1]!))
      news[j++]!.origin = olds[i++];
    else if (best[i]![j] === best[i + 1]![j]) i++;
    else j++;
  }
}

/**
 * For each statement of an edited script, the one that it was before, if any. As in a patience diff, statements that
 * occur once in both texts are paired first, even if they have moved, and the others within the gaps between those.
 */
export function matchStatements(
  before: readonly ScriptStatement[],
  now: readonly ScriptStatement[],
): (ScriptStatement | undefined)[] {
  const [olds, news] = [before.map(compared), now.map(compared)];
  const oldsByKey = groupBy(olds, ({ key }) => key);
  const anchors = new Set<string>();
  for (const [key, same] of groupBy(news, (each) => each.key)) {
    if (same.length > 1 || oldsByKey.get(key)?.length !== 1) continue;
    same[0]!.origin = oldsByKey.get(key)![0];
    anchors.add(key);
  }
  const gapsOf = (all: readonly Compared[]): Map<string, Compared[]> => {
    let anchor = '';
    return groupBy(all, ({ key }) => (anchors.has(key) ? (anchor = key) : anchor));
  };
  const oldGaps = gapsOf(olds);
  for (const [anchor, gap] of gapsOf(news)) align(oldGaps.get(anchor) ?? [], gap);
  return news.map(({ origin }) => origin?.statement);
}

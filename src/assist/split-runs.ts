/** Each run but the first starts with an item that passes the test, which also sees the run before it. */
export function runsOf<T>(items: readonly T[], startsRun: (item: T, run: readonly T[]) => boolean): T[][] {
  const runs: T[][] = [[]];
  for (const item of items) {
    if (runs.at(-1)!.length > 0 && startsRun(item, runs.at(-1)!)) runs.push([]);
    runs.at(-1)!.push(item);
  }
  return runs;
}

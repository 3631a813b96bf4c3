/** Skips what is in single quotes or escaped, and finds `!!`, `!$`, `!N`, `!-N` and, at the start, `!prefix`. */
const EVENT = /'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\$\{?!|!(!|\$|-?\d+\b)|^!(?!connect )([a-z][\w.-]*)/g;

/** Puts earlier lines in place of `!!` and its like. Unlike bash, it leaves a `!` in double quotes, where HiveQL has `!=`. */
export function expandHistory(line: string, history: readonly string[]): string {
  return line.replace(EVENT, (whole, event?: string, prefix?: string) => {
    if (event === undefined && prefix === undefined) return whole;
    const number = Number(event);
    const found = prefix
      ? history.findLast((earlier) => earlier.startsWith(prefix))
      : history.at(number > 0 ? number - 1 : number || -1);
    if (found === undefined) return whole;
    return event === '$' ? /(?:'[^']*'|"[^"]*"|\\.|\S)*$/.exec(found.trimEnd())![0] : found;
  });
}

const ESCAPES = new Map([
  ['\t', '\\t'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\\', '\\\\'],
]);

/** Text with its invisible characters spelt out, as Hive shows a delimiter. */
export function showEscapes(text: string): string {
  return text.replace(
    /[\x00-\x1f\x7f\\]/g,
    (c) => ESCAPES.get(c) ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A HiveQL string that reads back as `text`. */
export function quoteText(text: string): string {
  return `'${showEscapes(text).replaceAll("'", "\\'")}'`;
}

/** A HiveQL name that reads back as `name`. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

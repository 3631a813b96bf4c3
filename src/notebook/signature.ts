// How a notebook is told from other files, without loading the code that reads one.

/** The first line of a notebook's file. The group is the version of the format. */
export const SIGNATURE = /^\s*--\s*Skep notebook, format (\d+)[ \t]*(?:\r\n?|\n|$)/i;

export const ZEPPELIN_FILE = /\.(?:zpln|json)$/i;

/** Enough of a file for `looksLikeNotebook`. */
export const HEAD_BYTES = 65_536;

/** A Zeppelin paragraph has `settings` or `config` beside its text, which data with a field `paragraphs` has not. */
export function looksLikeNotebook(name: string, head: string): boolean {
  if (!ZEPPELIN_FILE.test(name)) return SIGNATURE.test(head);
  const isNote = /^\s*\{/.test(head) && /"paragraphs"\s*:\s*\[/.test(head);
  return /\.zpln$/i.test(name) || (isNote && /"(?:settings|config)"\s*:\s*\{|"text"\s*:\s*"%\w/.test(head));
}

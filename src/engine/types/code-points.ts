// Hive counts characters by code point, JavaScript by UTF-16 unit. They agree unless the text has a surrogate.
const SURROGATE = /[\ud800-\udfff]/;

export function codePointCount(text: string): number {
  return SURROGATE.test(text) ? Array.from(text).length : text.length;
}

/** `slice` by code point. */
export function sliceCodePoints(text: string, start: number, end?: number): string {
  return SURROGATE.test(text) ? Array.from(text).slice(start, end).join('') : text.slice(start, end);
}

/** Removes spaces only, not tabs or line breaks. */
export function trimTrailingSpaces(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 32) end--;
  return text.slice(0, end);
}

/** A CHAR with the trailing spaces that it is held without. */
export function padChar(text: string, length: number): string {
  return text + ' '.repeat(Math.max(0, length - codePointCount(text)));
}

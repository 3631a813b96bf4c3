const LONGEST = 200;

/** The start of some HiveQL without its comment lines, to name it in a list. */
export function oneLine(text: string): string {
  return text
    .replace(/^[ \t]*--.*/gm, '')
    .trim()
    .slice(0, LONGEST)
    .replace(/\s+/g, ' ');
}

const LINE_FEED = 0x0a;
const PIECE_BYTES = 1 << 20;

/** The first lines of a file, found without reading the rest. */
export async function firstLines(file: Blob, count: number): Promise<Blob> {
  if (count === 0) return new Blob();
  let wanted = count;
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const bytes = new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer());
    for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1))
      if (--wanted === 0) return file.slice(0, start + at + 1);
  }
  return file;
}

/** The last lines of a file, found without reading the rest. */
export async function lastLines(file: Blob, count: number): Promise<Blob> {
  if (count === 0) return new Blob();
  let wanted = count;
  // The last byte starts no line, even if it is a line feed.
  for (let end = file.size - 1; end > 0; end -= PIECE_BYTES) {
    const start = Math.max(end - PIECE_BYTES, 0);
    const bytes = new Uint8Array(await file.slice(start, end).arrayBuffer());
    for (let at = bytes.length - 1; at >= 0; at--)
      if (bytes[at] === LINE_FEED && --wanted === 0) return file.slice(start + at + 1);
  }
  return file;
}

/** As `wc -l` counts: the line feeds. */
export async function countLines(file: Blob): Promise<number> {
  let count = 0;
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const bytes = new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer());
    for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  }
  return count;
}

/** Reads the arguments of `head` or `tail`, if they are no more than a count of lines and some files. */
export function lineCountOf(args: readonly string[]): { count: number; files: string[] } | undefined {
  const [first = '', ...rest] = args;
  const digits = first === '-n' ? rest.shift() : /^-n?(\d+)$/.exec(first)?.[1];
  const files = digits === undefined ? [...args] : rest;
  if (!/^\d+$/.test(digits ?? '10') || files.some((file) => file.startsWith('-'))) return undefined;
  return { count: Number(digits ?? 10), files };
}

export const PAGE_BYTES = 32 << 10;

/** How far past its nominal end a page goes to finish a line. */
const SLACK_BYTES = 4 << 10;

const LINE_FEED = 0x0a;

/** The last page absorbs a remainder of up to `SLACK_BYTES`, which could otherwise make an empty page. */
export function pageCount(size: number): number {
  return Math.max(1, Math.ceil((size - SLACK_BYTES) / PAGE_BYTES));
}

export interface Page {
  /** Where its bytes start in the file. */
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** Pages break between lines, or in a very long line between characters. Together they are the whole file. */
export async function readPage(
  read: (start: number, end: number) => Promise<Uint8Array>,
  size: number,
  page: number,
): Promise<Page> {
  const nominal = page * PAGE_BYTES;
  const bytes = await read(nominal, nominal + PAGE_BYTES + SLACK_BYTES);
  const start = page === 0 ? 0 : breakAfter(bytes, 0);
  const end = page === pageCount(size) - 1 ? bytes.length : breakAfter(bytes, PAGE_BYTES);
  return { offset: nominal + start, bytes: bytes.subarray(start, end) };
}

function breakAfter(bytes: Uint8Array, position: number): number {
  const lineEnd = bytes.subarray(position, position + SLACK_BYTES).indexOf(LINE_FEED);

  if (lineEnd >= 0) return position + lineEnd + 1;
  let boundary = position;
  while (boundary < position + 3 && ((bytes[boundary] ?? 0) & 0xc0) === 0x80) boundary++;
  return boundary;
}

/** As `hexdump -C` prints it. */
export function hexDump({ offset, bytes }: Page): string {
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; start += 16) {
    const row = [...bytes.subarray(start, start + 16)];
    const hex = row.map((byte) => byte.toString(16).padStart(2, '0')).join(' ');
    const text = row.map((byte) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '.')).join('');
    lines.push(`${(offset + start).toString(16).padStart(8, '0')}  ${hex.padEnd(47)}  |${text}|`);
  }
  return lines.join('\n');
}

// The shell's text is UTF-8 that loses nothing: as in Python, a byte that is not valid UTF-8 is held as a lone
// surrogate from U+DC80 to U+DCFF, and is written back as the same byte.

const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();
const RAW_BYTE = /[\udc80-\udcff]/u;
const RAW_BYTE_BASE = 0xdc00;

/** A run of valid characters, or else one byte, in a string that has a character for each byte. */
const SEQUENCE =
  /((?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf])|[\x80-\xff]/g;

/** One character for each byte. */
export function byteString(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += 8192)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + 8192));
  return text;
}

export function bytesOfByteString(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function rawByte(byte: number): string {
  return String.fromCharCode(byte < 0x80 ? byte : RAW_BYTE_BASE + byte);
}

export function textOf(bytes: Uint8Array): string {
  try {
    return strict.decode(bytes);
  } catch {
    return byteString(bytes).replace(SEQUENCE, (found, valid?: string) =>
      valid ? decodeURIComponent(escape(valid)) : rawByte(found.charCodeAt(0)),
    );
  }
}

export function bytesOf(text: string): Uint8Array {
  if (!RAW_BYTE.test(text)) return encoder.encode(text);
  return bytesOfByteString(
    text.replace(/([\udc80-\udcff])|[^\0-\x7f]/gu, (character, raw?: string) =>
      raw ? String.fromCharCode(raw.charCodeAt(0) - RAW_BYTE_BASE) : byteString(encoder.encode(character)),
    ),
  );
}

/** The code points of a text, in a form that can be measured and sliced. */
export function charactersOf(text: string): string | string[] {
  return /[\ud800-\udbff]/.test(text) ? Array.from(text) : text;
}

export function sliceCharacters(text: string, start: number, end?: number): string {
  const part = charactersOf(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function joinLines(lines: readonly string[], end = '\n'): string {
  return lines.length === 0 ? '' : lines.join(end) + end;
}

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

/** Reads backslash escapes. In those of `echo`, an octal number starts with 0, and quotes keep their backslash. */
export function unescaped(text: string, dialect: 'c' | 'echo' = 'c'): string {
  const octal = dialect === 'echo' ? '0[0-7]{0,3}' : '[0-7]{1,3}';
  const pattern = new RegExp(
    String.raw`\\(?:(${octal})|x(\p{AHex}{1,2})|u(\p{AHex}{1,4})|U(\p{AHex}{1,8})|(.))`,
    'gsu',
  );
  const read = text.replace(
    pattern,
    (whole, eight?: string, hex?: string, short?: string, long?: string, letter = '') => {
      if (eight ?? hex) return rawByte(parseInt((eight ?? hex)!, eight ? 8 : 16) & 0xff);
      if (short ?? long) return String.fromCodePoint(Math.min(parseInt((short ?? long)!, 16), 0x10ffff));
      return ESCAPES[letter] ?? (dialect === 'c' && `"'?`.includes(letter) ? letter : whole);
    },
  );
  return RAW_BYTE.test(read) ? textOf(bytesOf(read)) : read;
}

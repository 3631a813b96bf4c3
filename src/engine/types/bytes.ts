const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Browsers' own functions, such as `TextDecoder`, refuse bytes in memory that threads share. */
export function unshared(bytes: Uint8Array): Uint8Array {
  return bytes.buffer instanceof ArrayBuffer ? bytes : new Uint8Array(bytes);
}

export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(unshared(bytes));
}

let scratch = new Uint8Array(1024);

/** As `encodeUtf8` without a new buffer for each value: the bytes are good until the next call. */
export function borrowUtf8(text: string): Uint8Array {
  if (scratch.length < text.length * 3) scratch = new Uint8Array(text.length * 3);
  return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
}

export function encodeBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 4096)
    binary += Reflect.apply(
      String.fromCharCode,
      null,
      bytes.length > 4096 ? bytes.subarray(at, at + 4096) : bytes,
    );
  return btoa(binary);
}

/** As forgiving as Hive's decoder: it takes the URL-safe alphabet too, skips anything else and stops at `=`. */
export function decodeBase64(text: string): Uint8Array {
  const digits = text
    .replace(/=.*|[^\w+/-]/gs, '')
    .replaceAll('-', '+')
    .replaceAll('_', '/');
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A single part is not copied. */
export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0]!;
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

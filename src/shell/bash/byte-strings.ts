import type { CommandContext, ExecResult } from 'just-bash/browser';

// just-bash carries bytes in strings, one to a character.

const PIECE_BYTES = 1 << 14;

export function byteStringOf(bytes: Uint8Array): string {
  let text = '';
  // `TextDecoder`'s latin1 is Windows-1252, which would change some bytes.
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + PIECE_BYTES));
  return text;
}

export function bytesOfString(byteString: string | CommandContext['stdin']): Uint8Array<ArrayBuffer> {
  const text = byteString as string;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function resultOf(output: Blob, stderr = '', exitCode = 0): Promise<ExecResult> {
  const stdout = byteStringOf(new Uint8Array(await output.arrayBuffer()));
  return { stdout, stderr, exitCode, stdoutKind: 'bytes', stdoutEncoding: 'binary' };
}

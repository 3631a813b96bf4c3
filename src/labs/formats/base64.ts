import { strFromU8, strToU8 } from 'fflate';

export function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true));
}

export function blobOfBase64(text: string): Blob {
  return new Blob([strToU8(atob(text), true)]);
}

export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(text.replace(/==?$/, ''));
}

/** One character for each byte, as `atob` gives them. */
export async function byteStringOf(data: Blob): Promise<string> {
  return strFromU8(new Uint8Array(await data.arrayBuffer()), true);
}

import { blobOfBase64, toBase64 } from '../formats/base64.ts';

/** A call's arguments as JSON, with each Blob as `{ base64, name }`. Nothing if they hold too many bytes. */
export async function packArguments(
  args: readonly unknown[],
  maxBytes: number,
): Promise<unknown[] | undefined> {
  const blobs = blobsIn(args);
  if (blobs.reduce((sum, { size }) => sum + size, 0) > maxBytes) return undefined;
  const packed = new Map<unknown, object>();
  for (const blob of blobs) {
    const base64 = toBase64(new Uint8Array(await blob.arrayBuffer()));
    packed.set(blob, { base64, name: blob instanceof File ? blob.name : '' });
  }
  return JSON.parse(JSON.stringify(args, (_key, value: unknown) => packed.get(value) ?? value));
}

function blobsIn(value: unknown): Blob[] {
  if (value instanceof Blob) return [value];
  return value instanceof Object ? Object.values(value).flatMap(blobsIn) : [];
}

export function unpackArguments(args: readonly unknown[]): unknown[] {
  return JSON.parse(JSON.stringify(args), (_key, value) =>
    typeof value?.base64 === 'string' ? new File([blobOfBase64(value.base64)], value.name) : value,
  );
}

/** The files among packed arguments, each with the path that it goes to, or else its own name. */
export function filesIn(packed: unknown, name = 'The file'): { name: string; bytes: string }[] {
  if (typeof packed !== 'object' || packed === null) return [];
  const { path, base64, name: own } = packed as Record<string, string | undefined>;
  if (base64 !== undefined) return [{ name: own || name, bytes: atob(base64) }];
  return Object.values(packed).flatMap((part) => filesIn(part, path ?? name));
}

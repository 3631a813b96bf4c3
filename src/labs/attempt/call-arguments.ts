import { blobOfBase64, toBase64 } from '../formats/base64.ts';

/** A call's arguments as JSON, with each Blob as `{ base64 }`. */
export async function packArguments(
  args: readonly unknown[],
  maxBytes: number,
): Promise<unknown[] | undefined> {
  const packed = new Map<Blob, { base64: string }>();
  // A first pass only finds the Blobs, since reading one takes time.
  JSON.stringify(
    args,
    (_key, value: unknown) => (value instanceof Blob && packed.set(value, { base64: '' }), value),
  );
  if ([...packed.keys()].reduce((sum, { size }) => sum + size, 0) > maxBytes) return undefined;
  for (const [blob, content] of packed) content.base64 = toBase64(new Uint8Array(await blob.arrayBuffer()));
  return JSON.parse(JSON.stringify(args, (_key, value: unknown) => packed.get(value as Blob) ?? value));
}

export function unpackArguments(args: readonly unknown[]): unknown[] {
  return JSON.parse(JSON.stringify(args), (_key, value) =>
    typeof value?.base64 === 'string' ? blobOfBase64(value.base64) : value,
  );
}

/** The step of the undo history that a call's answer names, if any. */
export function changeIn(method: string, answer: unknown): string | undefined {
  return method === 'history.restoreCheckpoint'
    ? String(answer)
    : (answer as { step?: string } | undefined)?.step;
}

import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

/** JSON that also holds Maps, Sets and bytes, each as an object whose one key starts with `$`. */
export function stringifyTagged(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) => {
    if (value instanceof Map) return { $map: [...value] };
    if (value instanceof Set) return { $set: [...value] };
    return value instanceof Uint8Array ? { $bytes: bytesToHex(value) } : value;
  });
}

export function parseTagged(text: string): unknown {
  return JSON.parse(text, (_, value: unknown) => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$map' in value) return new Map(value.$map as [unknown, unknown][]);
    if ('$set' in value) return new Set(value.$set as unknown[]);
    return '$bytes' in value ? hexToBytes(value.$bytes as string) : value;
  });
}

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { nameOf } from '../../engine/file-system.ts';
import { SAMPLES } from '../../samples/samples.ts';

/**
 * The built-in files that a share holds by name. Links that are out there rely on these very bytes, so a sample
 * that is to change needs a new name, and its old generator stays.
 */
export const NAMED_SAMPLES = [
  { name: 'retail.csv', size: 6_237_674, digest: '0d6e29ba71448ef97fa4d6c63be89d52' },
  { name: 'drivers.csv', size: 1760, digest: '3978e6e07ce0c3f37211d5f47182bbc7' },
  { name: 'timesheet.csv', size: 26_255, digest: '9fb4b38ae34365a788a85224b8e2ff97' },
];

const digestOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes).subarray(0, 16));

/** The sample that a file is, byte for byte, wherever it lies. Only a file of a sample's size is read. */
export async function sampleNameOf(
  size: number,
  read: () => Promise<Uint8Array>,
): Promise<string | undefined> {
  const sample = NAMED_SAMPLES.find((each) => each.size === size);
  return sample && digestOf(await read()) === sample.digest ? sample.name : undefined;
}

export function sampleBytes(name: string): Uint8Array {
  const file = SAMPLES.flatMap(({ files }) => files).find(({ path }) => nameOf(path) === name);
  const bytes = new TextEncoder().encode(file?.generate().join(''));
  if (digestOf(bytes) !== NAMED_SAMPLES.find((sample) => sample.name === name)?.digest)
    throw new Error(`this Skep does not have the sample ${name}`);
  return bytes;
}

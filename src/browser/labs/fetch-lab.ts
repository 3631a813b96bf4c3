import { HiveError } from '../../engine/errors.ts';
import { type Lab, LAB_FORMAT } from '../../labs/formats/lab.ts';
import { checkSize, readJson } from '../../labs/formats/versioned-json.ts';

/** `address` may be relative to the site. */
export async function fetchLab(address: string, signal?: AbortSignal): Promise<Lab> {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new HiveError('A lab’s address starts with https:// or http://');
  // The site's own files may lie behind a login; no other site is told who asks.
  const response = await fetch(url, { signal, cache: 'no-cache', referrerPolicy: 'no-referrer' }).catch(
    () => {
      throw new HiveError(`${url.host} could not be reached, or does not let other sites read its files`, {
        explanation: 'Download the lab file yourself, and drop it on this page.',
      });
    },
  );
  if (!response.ok)
    throw new HiveError(`${url.host} answered ${response.status}`, { explanation: 'Check the link.' });
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      checkSize(LAB_FORMAT, (size += chunk.length));
      output.enqueue(chunk);
    },
  });
  const text = await new Response(response.body?.pipeThrough(meter))
    .text()
    .finally(() => checkSize(LAB_FORMAT, size));
  return readJson(LAB_FORMAT, text);
}

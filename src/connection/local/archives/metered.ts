import type { ProgressMeter } from '../progress-meter.ts';

/** A Blob's bytes, counted as they are read. */
export function metered(blob: Blob, meter: ProgressMeter): ReadableStream<Uint8Array<ArrayBuffer>> {
  return blob.stream().pipeThrough(
    new TransformStream({
      transform(bytes, output): void {
        meter.advance(bytes.length);
        output.enqueue(bytes);
      },
    }),
  );
}

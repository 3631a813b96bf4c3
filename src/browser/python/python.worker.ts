import type { GuestHost, ThreadStart } from '../../shell/python/protocol.ts';

// The thread of one Python process. It keeps to itself what it needs of the browser, and then seals its own realm.

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

type Start = Omit<ThreadStart, 'sources'> & { readonly blobs: readonly Blob[] };

function start({ job, scripts, blobs }: Start): void {
  // oxlint-disable-next-line no-eval -- Pyodide's own scripts must run after the realm is sealed.
  const evaluate = globalThis.eval;
  const [post, toBase64] = [postMessage.bind(globalThis), btoa.bind(globalThis)];
  const [reader, decoder, random, clock] = [new FileReaderSync(), new TextDecoder(), crypto, performance];
  const texts = new Map(Object.entries(scripts));
  const host: GuestHost = {
    load(name) {
      evaluate(texts.get(name)!);
      // A script could change `Map.prototype.get`, so nothing is run once Pyodide is there.
      if (name === 'pyodide.asm.js') host.load = () => {};
    },
    read: (source, offset, target) =>
      target.set(
        new Uint8Array(reader.readAsArrayBuffer(blobs[source]!.slice(offset, offset + target.length))),
      ),
    send: (report, bytes) => post({ report, bytes }),
    decode: (bytes) => decoder.decode(bytes),
    randomBase64: (size) =>
      toBase64(
        Array.from({ length: size }, () =>
          String.fromCharCode(...random.getRandomValues(new Uint8Array(1))),
        ).join(''),
      ),
    now: () => clock.now(),
  };
  evaluate(scripts['seal.js']!)({ keepsGlobals: false });
  evaluate(scripts['guest.js']!)(host, job);
}

addEventListener('message', ({ data }: MessageEvent<Start>) => start(data), { once: true });

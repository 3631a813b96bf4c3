import type { Threads } from '../engine/running.ts';
import { yieldToHost } from './yield-to-host.ts';

export const BROWSER_THREADS: Threads = {
  cores: navigator.hardwareConcurrency,
  sharesMemory: crossOriginIsolated && typeof SharedArrayBuffer === 'function',
  clock: () => performance.now(),
  yieldToHost,
  setTimer(callback, milliseconds) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
  start({ onMessage, onDeath }) {
    const worker = new Worker(new URL('./morsel.worker.ts', import.meta.url), {
      type: 'module',
      name: 'morsels',
    });
    worker.addEventListener('message', ({ data }) => onMessage(data));
    worker.addEventListener('messageerror', onDeath);
    worker.addEventListener('error', (event) => {
      // Or it would count as an error of the engine's.
      event.preventDefault();
      onDeath();
    });
    return {
      post: (message) => worker.postMessage(message),
      end: () => worker.terminate(),
    };
  },
};

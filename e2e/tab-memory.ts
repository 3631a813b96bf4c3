import { readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';

const SAMPLE_MILLISECONDS = 500;

/**
 * Gives a function that tells the peak memory so far of the largest tab's process, its workers included, in megabytes.
 * Chromium resets Linux's high-water mark now and then, so the mark is read all along.
 */
export async function watchPeakMemory(context: BrowserContext): Promise<() => Promise<number>> {
  const devTools = await context.browser()!.newBrowserCDPSession();
  let peak = 0;
  async function sample(): Promise<number> {
    const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
    for (const { id } of processInfo.filter(({ type }) => type === 'renderer'))
      peak = Math.max(peak, Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]));
    return Math.round(peak / 1024);
  }
  // A process may end between being listed and being read.
  const timer = setInterval(() => void sample().catch(() => {}), SAMPLE_MILLISECONDS);
  context.on('close', () => clearInterval(timer));
  return sample;
}

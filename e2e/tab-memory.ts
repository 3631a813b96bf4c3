import { readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';

/** Of the largest tab's process, its workers included, as Linux counts it. */
export async function peakMegabytes(context: BrowserContext): Promise<number> {
  const devTools = await context.browser()!.newBrowserCDPSession();
  const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]));
  return Math.round(Math.max(...peaks) / 1024);
}

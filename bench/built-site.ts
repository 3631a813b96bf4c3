import { execFileSync } from 'node:child_process';
import type { BrowserContext } from '@playwright/test';
import { preview } from 'vite';
import { Workbench } from '../e2e/workbench.ts';

/** Builds the site, and lends `work` its first screen. */
export async function withBuiltSite<T>(
  browser: BrowserContext,
  work: (workbench: Workbench) => Promise<T>,
): Promise<T> {
  execFileSync('npm', ['run', 'build:site'], { stdio: 'ignore' });
  const server = await preview({ logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls!.local[0]!);
    return await work(new Workbench(page));
  } finally {
    await page.close();
    await server.close();
  }
}

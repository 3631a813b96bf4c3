import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { build, preview } from 'vite';
import siteConfig from '../../vite.config.ts';
import { chromiumOnPath } from '../chromium.ts';
import type { Tab } from './page/tab.ts';

export const QUOTA = 40e6;

/** A name for the test's own server under which a page is not a secure context. */
const PLAIN_HOST = 'classroom.test';

/** Calls one of the page's functions. */
export function ask<Name extends keyof Tab>(page: Page, name: Name, ...args: Parameters<Tab[Name]>) {
  return page.evaluate<Awaited<ReturnType<Tab[Name]>>>(`tab.${name}(...${JSON.stringify(args)})`);
}

/** The page in `page/`, built for production, in a Chromium whose storage is on the disk and has a small quota. */
export async function openSite() {
  const scratch = mkdtempSync(join(tmpdir(), 'skep-faults-'));
  const config = {
    logLevel: 'error' as const,
    configFile: false as const,
    resolve: siteConfig({ command: 'build', mode: 'production' }).resolve,
    worker: { format: 'es' as const },
    root: fileURLToPath(new URL('page', import.meta.url)),
    build: { outDir: join(scratch, 'site'), target: 'es2023' },
  };
  await build(config);
  const server = await preview({
    ...config,
    preview: { host: '127.0.0.1', port: 0, allowedHosts: [PLAIN_HOST] },
  });
  const url = server.resolvedUrls!.local[0]!;
  const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), {
    executablePath: chromiumOnPath(),
    args: [`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
  });
  const devTools = await browser.newCDPSession(browser.pages()[0]!);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize: QUOTA });
  return {
    async openTab({ isSecure = true } = {}) {
      const page = await browser.newPage();
      await page.goto(isSecure ? url : url.replace('127.0.0.1', PLAIN_HOST));
      return page;
    },
    async close() {
      await browser.close();
      await server.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

export type Site = Awaited<ReturnType<typeof openSite>>;

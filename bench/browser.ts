import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { chromiumOnPath } from '../e2e/chromium.ts';
import { BENCH_FOLDER } from './data-files.ts';
import type { Measurements } from './page/main.ts';
import type { PageOptions, Report } from './page/measure.ts';

// Isolation gives the page fine timers, a measure of memory, and memory that threads can share.
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** The benchmark's page, built for production, in a Chromium whose storage is on the disk. */
export async function openBenchPage(options: PageOptions = { against: 'duckdb' }, isIsolated = true) {
  mkdirSync(BENCH_FOLDER, { recursive: true });
  const scratch = mkdtempSync(join(BENCH_FOLDER, 'run-'));
  const config = {
    configFile: false as const,
    logLevel: 'error' as const,
    root: fileURLToPath(new URL('page', import.meta.url)),
    worker: { format: 'es' as const },
    build: { outDir: join(scratch, 'site'), target: 'es2023' },
  };
  await build(config);
  const server = await preview({
    ...config,
    preview: { host: '127.0.0.1', port: 0, headers: isIsolated ? ISOLATED : {} },
  });
  const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), {
    executablePath: chromiumOnPath(),
    args: ['--enable-blink-features=ForceEagerMeasureMemory'],
  });
  const page = await browser.newPage();
  return {
    browser,
    /** Runs one of the page's measurements on a freshly loaded page that has been handed `files`. */
    async measure<Name extends keyof Measurements>(
      files: string[],
      name: Name,
      ...args: Parameters<Measurements[Name]>
    ) {
      await page.goto(
        `${server.resolvedUrls!.local[0]}?options=${encodeURIComponent(JSON.stringify(options))}`,
      );
      await page.setInputFiles('input', files);
      return page.evaluate<Report[]>(`measurements.${name}(...${JSON.stringify(args)})`);
    },
    async close() {
      await browser.close();
      await server.close();
      rmSync(scratch, { recursive: true, force: true });
    },
  };
}

export type BenchPage = Awaited<ReturnType<typeof openBenchPage>>;

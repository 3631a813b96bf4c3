import { defineConfig } from '@playwright/test';
import { chromiumOnPath } from './e2e/chromium.ts';

const port = Number(process.env.SKEP_TEST_PORT ?? 4183);
const baseURL = `http://127.0.0.1:${port}/`;

/** Tests the built site, so run `npm run build:site` first. */
export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: 'list',
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Storing the whole site would slow every test. Those about offline use allow it.
    serviceWorkers: 'block',
    reducedMotion: 'reduce',
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: chromiumOnPath() },
  },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, url: baseURL },
});

import { defineConfig } from '@playwright/test';
import site from '../../playwright.config.ts';

/** Tests against a real HiveServer2, which need Java and `npm run build`. A JVM may take long over anything. */
export default defineConfig({
  ...site,
  testDir: '.',
  testMatch: '*.real.ts',
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: { ...site.use, actionTimeout: 120_000 },
  webServer: undefined,
});

import { defineConfig } from '@playwright/test';
import config from '../../playwright.config.ts';

/** For long walks, side by side. They serve their own copy of the site, so it may be rebuilt meanwhile. */
export default defineConfig({
  ...config,
  testDir: '..',
  testMatch: 'walk.spec.ts',
  fullyParallel: true,
  workers: 2,
  webServer: undefined,
});

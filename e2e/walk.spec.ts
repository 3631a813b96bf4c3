import { test } from '@playwright/test';
import { startStaticHost } from './static-host.ts';
import { featuresOf } from './walk/features.ts';
import { Walk } from './walk/walk.ts';

const FIRST_SEED = Number(process.env.SKEP_SEED ?? 1);
const WALKS = Number(process.env.SKEP_WALKS ?? 1);
const STEPS = Number(process.env.SKEP_STEPS ?? 100);
/** The folder of a built site, or the address of one that is being served. */
const SITE = process.env.SKEP_SITE ?? 'dist/site';

let host: { url(): string; stop(): void };

test.beforeAll(async () => {
  host = /^https?:/.test(SITE) ? { url: () => SITE, stop() {} } : await startStaticHost(SITE);
});
test.afterAll(() => host.stop());

// Long lists draw only the rows in sight.
test.use({ viewport: { width: 1280, height: 900 } });

for (let seed = FIRST_SEED; seed < FIRST_SEED + WALKS; seed++) {
  const features = featuresOf(seed, process.env.SKEP_FEATURES?.split(','));
  test(`seed ${seed}: ${STEPS} steps through ${Object.keys(features).join(', ')}`, async ({ context }) => {
    test.setTimeout(60_000 + STEPS * 20_000);
    await new Walk(context, host.url(), seed).run(Object.values(features), STEPS);
  });
}

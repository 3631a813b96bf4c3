// Runs one flow in each browser, or in those named: `npm run test:browsers -- webkit phone`. Build the site first.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type StaticHost, startStaticHost } from '../static-host.ts';
import type { Browser } from './browser.ts';
import { runFlow, writeFiles } from './flow.ts';
import { openChromium, openFirefox, openPhone } from './puppeteer.ts';
import { followLink, makeLink } from './share-flow.ts';
import { User } from './user.ts';
import { openWebKit } from './webkit.ts';

const BROWSERS: Record<string, (host: StaticHost) => Promise<Browser>> = {
  chromium: openChromium,
  firefox: openFirefox,
  webkit: openWebKit,
  phone: openPhone,
};

const folder = mkdtempSync(join(tmpdir(), 'skep-browsers-'));
process.once('exit', () => rmSync(folder, { recursive: true }));
const files = writeFiles(folder);

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS);
/** Each browser opens the link that the one before it has made. */
let link: string | undefined;

for (const [at, name] of names.entries()) {
  const started = performance.now();
  const host = await startStaticHost();
  const browser = await BROWSERS[name](host);
  try {
    const user = new User(browser);
    if (link) await followLink(user, host, link);
    if (at < names.length - 1) link = await makeLink(user, host);
    await runFlow(user, host, files);
    console.log(`The flow works in ${browser.name} (${Math.round((performance.now() - started) / 1000)} s).`);
  } catch (error) {
    process.exitCode = 1;
    const picture = `test-results/flow-${name}.png`;
    console.error(`The flow fails in ${browser.name}; see ${picture}.`, error);
    mkdirSync('test-results', { recursive: true });
    writeFileSync(picture, await browser.screenshot());
  } finally {
    host.stop();
    await browser.close();
  }
}

import { launch, type LaunchOptions } from 'puppeteer-core';
import { chromiumOnPath } from '../chromium.ts';
import { type Browser, PLAIN_HOST } from './browser.ts';

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 390, height: 760, isMobile: true, hasTouch: true };

async function open(options: LaunchOptions): Promise<Browser> {
  const browser = await launch({ ...options, timeout: 120_000 });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const hasTouch = options.defaultViewport?.hasTouch;
  return {
    name: `${await browser.version()}${hasTouch ? ` by touch at ${PHONE.width} px` : ''}`,
    worksOffline: true,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    press: (x, y) => (hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y)),
    type: (text) => page.keyboard.type(text),
    pressEnter: () => page.keyboard.press('Enter'),
    chooseFile: async (selector, path) => (await page.$(`input${selector}` as 'input'))!.uploadFile(path),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

const chromium = {
  executablePath: chromiumOnPath(),
  args: ['--no-sandbox', `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
};

export const openChromium = () => open({ ...chromium, defaultViewport: DESKTOP });

export const openPhone = () => open({ ...chromium, defaultViewport: PHONE });

/** The system's Firefox, which Playwright cannot drive. */
export const openFirefox = () =>
  open({
    browser: 'firefox',
    extraPrefsFirefox: { 'network.dns.localDomains': PLAIN_HOST },
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    defaultViewport: DESKTOP,
  });

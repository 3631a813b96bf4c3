import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { StaticHost } from '../static-host.ts';
import type { Browser } from './browser.ts';

const PORT = Number(process.env.SKEP_TEST_PORT ?? 4183) + 9;
const ENTER = '\ue007';

/** A command of https://www.w3.org/TR/webdriver2/. */
async function send(method: string, path: string, body?: object) {
  const response = await fetch(`http://127.0.0.1:${PORT}${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
  return value;
}

/** Safari's engine, from Debian's `webkit2gtk-driver` and `xvfb`. Its window is a private one. */
export async function openWebKit(host: StaticHost): Promise<Browser> {
  const binary = readdirSync('/usr/lib')
    .map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`)
    .find(existsSync);
  const driver = spawn(
    'xvfb-run',
    ['-a', '-s', '-screen 0 1400x900x24', 'WebKitWebDriver', `--port=${PORT}`],
    {
      detached: true,
      stdio: 'ignore',
    },
  );
  driver.unref();
  process.once('exit', () => process.kill(-driver.pid!));
  await expect(() => send('GET', '/status')).toPass({ timeout: 60_000 });
  const { sessionId, capabilities } = await send('POST', '/session', {
    capabilities: {
      alwaysMatch: {
        'webkitgtk:browserOptions': { binary, args: ['--automation'] },
        // It cannot be told an address for a name, so the test's server is its proxy too.
        proxy: { proxyType: 'manual', httpProxy: new URL(host.url()).host, noProxy: ['127.0.0.1'] },
      },
    },
  });
  const session = `/session/${sessionId}`;
  const post = (path: string, body: object = {}) => send('POST', session + path, body);
  const act = (type: string, actions: object[]) =>
    post('/actions', { actions: [{ type, id: type, actions }] });
  const type = (text: string) =>
    act(
      'key',
      Array.from(text).flatMap((value) => [
        { type: 'keyDown', value },
        { type: 'keyUp', value },
      ]),
    );
  return {
    name: `WebKitGTK/${capabilities.browserVersion}`,
    worksOffline: false,
    goto: (url) => post('/url', { url }),
    reload: () => post('/refresh'),
    evaluate: (expression) => post('/execute/sync', { script: `return ${expression}`, args: [] }),
    press: (x, y) =>
      act('pointer', [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]),
    type,
    pressEnter: () => type(ENTER),
    async chooseFile(selector, path) {
      const input = await post('/element', { using: 'css selector', value: `input${selector}` });
      await post(`/element/${Object.values<string>(input)[0]}/value`, { text: path });
    },
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    close: () => send('DELETE', session),
  };
}

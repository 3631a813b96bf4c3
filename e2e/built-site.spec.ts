import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

test('no chunk imports the entry of a worker, which WebKit would then run again', () => {
  const scripts = readdirSync('dist/site/assets')
    .filter((name) => name.endsWith('.js'))
    .map((name) => ({ name, code: readFileSync(`dist/site/assets/${name}`, 'utf8') }));
  const entries = scripts.flatMap(({ code }) =>
    Array.from(code.matchAll(/new Worker\([^;]*?([\w.-]+\.js)/g), ([, name]) => name),
  );
  expect(entries.join()).toMatch(/engine\.worker/);
  const importers = scripts.filter(({ code }) =>
    entries.some((entry) => code.includes(`from"./${entry}"`) || code.includes(`import"./${entry}"`)),
  );
  expect(importers.map(({ name }) => name)).toEqual([]);
});

for (const [build, packages] of Object.entries({
  // Of the page, of workers alone, of the service worker, inside another package's bundle, and fonts.
  site: [
    'react',
    'monaco-editor',
    'chevrotain',
    'just-bash',
    'workbox-core',
    're2js',
    '@fontsource-variable/inter',
    '@fontsource/jetbrains-mono',
  ],
  node: ['commander', 'chevrotain', 'just-bash', 're2js'],
})) {
  test(`dist/${build} has the licence notices of what it bundles`, () => {
    const notices = readFileSync(`dist/${build}/THIRD-PARTY-NOTICES.txt`, 'utf8');
    for (const name of packages) {
      expect(notices.includes(`\n== ${name} `), name).toBe(true);
      const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[cs]e/i.test(each));
      expect(notices.includes(readFileSync(`node_modules/${name}/${file}`, 'utf8').trim()), name).toBe(true);
    }
  });
}

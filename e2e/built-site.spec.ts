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

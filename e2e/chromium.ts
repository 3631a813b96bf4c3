import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The Chromium on PATH. With none, Playwright uses its own. */
export function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return ['chromium', 'chromium-browser']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}

// The built API with three threads and tiny morsels, for a runner that takes an engine: `--engine scripts/with-workers.mjs`.
import { openWorkspace as open } from '../dist/node/index.js';

export const openWorkspace = (options) => open({ workers: 3, forcedMorselRows: 100, ...options });

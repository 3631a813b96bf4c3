import { fileURLToPath } from 'node:url';
import optimizeLocales from '@react-aria/optimize-locales-plugin';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

/** `--mode node` builds the API and the command; every other mode builds or tests the site. */
export default defineConfig(({ mode }) =>
  mode === 'node'
    ? {
        publicDir: false,
        ssr: { noExternal: true },
        build: {
          ssr: true,
          target: 'node20',
          outDir: 'dist/node',
          rolldownOptions: { input: { index: 'src/node/index.ts', cli: 'src/node/cli.ts' } },
        },
      }
    : {
        // Relative addresses let the site live under any path.
        base: './',
        plugins: [react(), optimizeLocales.vite({ locales: ['en-US'] })],
        // The shell's gzip asks for Node's zlib, even in its build for browsers.
        resolve: {
          alias:
            mode === 'test'
              ? []
              : [
                  {
                    find: 'node:zlib',
                    replacement: fileURLToPath(new URL('src/browser/zlib.ts', import.meta.url)),
                  },
                ],
        },
        worker: { format: 'es' },
        build: {
          outDir: 'dist/site',
          target: 'es2023',
          // A small font file would go into the style sheet, which everybody downloads.
          assetsInlineLimit: 0,
          // Monaco is one large chunk, loaded lazily.
          chunkSizeWarningLimit: 4000,
        },
        test: { include: ['src/**/*.test.{ts,tsx}'], testTimeout: 60_000, isolate: false },
      },
);

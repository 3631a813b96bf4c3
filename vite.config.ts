import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import optimizeLocales from '@react-aria/optimize-locales-plugin';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import { licenceNotices } from './scripts/build/licence-notices.ts';
import { trimMonaco } from './scripts/build/trim-monaco.ts';

/**
 * In the page itself, so that it holds on any static host. A worker is not bound by it, which leaves the engine
 * its `new Function`.
 */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // Monaco and the terminal make style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  // A link may name a lab on any other site.
  "connect-src 'self' https: http:",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  // The development server needs inline scripts.
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

function installableApp(): Plugin[] {
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: 'src/browser/service-worker',
    filename: 'service-worker.ts',
    injectRegister: false,
    includeManifestIcons: false,
    injectManifest: {
      globPatterns: ['**/*'],
      // Python is 12 MB that most users never need. The service worker stores it when it is first used.
      globIgnores: ['*.webmanifest', 'assets/{pyodide,python_stdlib}*'],
      maximumFileSizeToCacheInBytes: 20e6,
    },
    manifest: {
      name: 'Skep',
      short_name: 'Skep',
      theme_color: '#f8f8f7',
      background_color: '#f8f8f7',
      icons: [
        { src: 'skep.svg', sizes: 'any', type: 'image/svg+xml' },
        { src: 'skep-192.png', sizes: '192x192', type: 'image/png' },
        { src: 'skep-512.png', sizes: '512x512', type: 'image/png', purpose: 'any maskable' },
      ],
    },
  });
}

/** The engine's entry files only re-export, so a chunk gets just the modules that it uses. */
const treeshake = { moduleSideEffects: [{ test: /\/src\/engine\//, sideEffects: false }] };

const siteNotices = licenceNotices(['workbox-precaching']);
const nodeNotices = licenceNotices();

/** `--mode node` builds the API and the command; every other mode builds or tests the site. */
export default defineConfig(({ mode }) =>
  mode === 'node'
    ? {
        publicDir: false,
        plugins: [nodeNotices.collect, nodeNotices.write],
        // Node warns of Thrift's `new Buffer` unless it stays in node_modules.
        ssr: { noExternal: true, external: ['thrift'] },
        build: {
          ssr: true,
          target: 'node20',
          outDir: 'dist/node',
          rolldownOptions: {
            treeshake,
            input: {
              index: 'src/node/index.ts',
              cli: 'src/node/cli.ts',
              'client-worker': 'src/node/client/client-worker.ts',
              'lab-worker': 'src/node/labs/lab-worker.ts',
              'morsel-worker': 'src/node/morsel-worker.ts',
              'python-worker': 'src/node/python/python-worker.js',
            },
          },
        },
      }
    : {
        // Relative addresses let the site live under any path.
        base: './',
        plugins: [
          react(),
          optimizeLocales.vite({ locales: ['en-US'] }),
          trimMonaco,
          siteNotices.collect,
          siteNotices.write,
          contentSecurityPolicy,
          installableApp(),
        ],
        // The shell's gzip asks for Node's zlib, even in its build for browsers.
        resolve: {
          alias:
            mode === 'test'
              ? []
              : [
                  // Markdown is also parsed in a worker, and this package's build for browsers needs a document.
                  {
                    find: 'decode-named-character-reference',
                    replacement: createRequire(import.meta.url).resolve('decode-named-character-reference'),
                  },
                  {
                    find: 'node:zlib',
                    replacement: fileURLToPath(new URL('src/browser/zlib.ts', import.meta.url)),
                  },
                ],
        },
        worker: {
          format: 'es',
          plugins: () => [siteNotices.collect],
          // WebKit runs a worker's entry a second time when a lazy chunk imports it, with new copies of all its
          // modules. So the entry only imports a chunk that has the code, and lazy chunks import that.
          rolldownOptions: {
            treeshake,
            output: {
              codeSplitting: {
                groups: [
                  { name: 'worker-code', test: (id) => !id.endsWith('.worker.ts'), tags: ['$initial'] },
                ],
              },
            },
          },
        },
        build: {
          outDir: 'dist/site',
          target: 'es2023',
          rolldownOptions: { treeshake, input: ['index.html', 'embed.html'] },
          // A small font file would go into the style sheet, which everybody downloads.
          assetsInlineLimit: 0,
          // Monaco is one large chunk, loaded lazily.
          chunkSizeWarningLimit: 4000,
        },
        test: {
          include: ['src/**/*.test.{ts,tsx}'],
          testTimeout: 60_000,
          isolate: false,
          maxWorkers: '100%',
        },
      },
);

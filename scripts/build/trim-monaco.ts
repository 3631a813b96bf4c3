import type { Plugin } from 'vite';

/**
 * Classes that Monaco's core imports for features that Skep's editor never offers, by their file. Left in, they
 * and all that they import would be part of the first download.
 */
const UNUSED_CLASSES: Record<string, string> = {
  'browser/widget/diffEditor/diffEditorWidget.js': 'DiffEditorWidget',
  'browser/widget/multiDiffEditor/multiDiffEditorWidget.js': 'MultiDiffEditorWidget',
  'browser/gpu/viewGpuContext.js': 'ViewGpuContext',
  'browser/viewParts/gpuMark/gpuMark.js': 'GpuMarkOverlay',
  'browser/viewParts/rulersGpu/rulersGpu.js': 'RulersGpu',
  'browser/viewParts/viewLinesGpu/viewLinesGpu.js': 'ViewLinesGpu',
  'contrib/gotoSymbol/browser/link/goToDefinitionAtPosition.js': 'GotoDefinitionAtPositionEditorContribution',
  'contrib/inlayHints/browser/inlayHintsHover.js': 'InlayHintsHover',
  'contrib/inlineCompletions/browser/hintsWidget/inlineCompletionsHintsWidget.js':
    'InlineSuggestionHintsContentWidget',
  'standalone/browser/quickInput/standaloneQuickInputService.js': 'StandaloneQuickInputService',
};

/** In WebKit this begins a clipboard write at every click in the page, which cancels the one that Copy has begun. */
const CLIPBOARD_WORKAROUND = 'this.installWebKitWriteTextWorkaround();';

/** Builds the site with an empty class in place of each unused one. A Monaco that needs more fails the build. */
export const trimMonaco: Plugin = {
  name: 'trim-monaco',
  apply: 'build',
  enforce: 'pre',
  transform: {
    filter: { id: /monaco-editor.*browser\/clipboardService\.js$/ },
    handler(code) {
      if (!code.includes(CLIPBOARD_WORKAROUND)) this.error('The clipboard service of Monaco has changed');
      return code.replace(CLIPBOARD_WORKAROUND, '');
    },
  },
  load(id) {
    const name = UNUSED_CLASSES[id.split('/monaco-editor/esm/vs/editor/')[1] ?? ''];
    if (!name) return undefined;
    return `export class ${name} { constructor() { throw new Error('${name} is left out of this build'); } }`;
  },
};

/** Monaco with only the features in use. Import it from lazily loaded code alone: it is most of the download. */
import { editor, KeyCode, KeyMod } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/wordOperations/register';
import type { Theme } from '../theme/theme.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco's own key for a quick fix is the workbench's Stop.
editor.addKeybindingRule({ keybinding: KeyMod.Alt | KeyCode.Enter, command: 'editor.action.quickFix' });

const FONT = '"JetBrains Mono"';

// Monaco measures characters once, perhaps before the font has arrived.
void document.fonts.load(`1em ${FONT}`).then(() => editor.remeasureFonts());

export const EDITOR_OPTIONS: editor.IStandaloneEditorConstructionOptions &
  Record<`${string}.${string}`, boolean> = {
  automaticLayout: true,
  tabSize: 2,
  detectIndentation: false,
  // Documents read this one from Monaco's configuration, which takes it only under its dotted name.
  'bracketPairColorization.enabled': false,
  fontFamily: `${FONT}, monospace`,
  fontSize: 13,
  lineHeight: 21,
  padding: { top: 10, bottom: 10 },
  lineNumbersMinChars: 5,
  lineDecorationsWidth: 14,
  folding: false,
  renderFinalNewline: 'on',
  overviewRulerLanes: 2,
  minimap: { enabled: false },
  guides: { indentation: false },
  scrollbar: {
    verticalScrollbarSize: 8,
    horizontalScrollbarSize: 8,
    useShadows: false,
    alwaysConsumeMouseWheel: false,
  },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  scrollBeyondLastLine: false,
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  quickSuggestions: false,
  wordBasedSuggestions: 'off',
  suggest: { matchOnWordStartOnly: true, showWords: false },
  suggestLineHeight: 24,
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

export const TOKEN_COLORS = {
  '': '--text',
  keyword: '--code-keyword',
  type: '--code-type',
  function: '--code-function',
  string: '--code-string',
  number: '--code-number',
  variable: '--code-number',
  comment: '--text-muted',
};

const EDITOR_COLORS = {
  'editor.background': '--surface',
  'editor.foreground': '--text',
  'editor.lineHighlightBackground': '--surface-sunken',
  'editor.lineHighlightBorder': '--surface-sunken',
  'editor.selectionBackground': '--code-selection',
  'editor.inactiveSelectionBackground': '--surface-pressed',
  'editor.selectionHighlightBackground': '--surface-pressed',
  'editorBracketMatch.background': '--surface-pressed',
  'editorBracketMatch.border': '--border-strong',
  'editorCursor.foreground': '--text',
  'editorError.foreground': '--danger',
  'editorWarning.foreground': '--accent-line',
  'editorLineNumber.foreground': '--text-muted',
  'editorLineNumber.activeForeground': '--text',
  'editorWidget.background': '--surface-raised',
  'editorWidget.border': '--border-strong',
  'editorWidget.foreground': '--text',
  'editorHoverWidget.statusBarBackground': '--surface-sunken',
  'textLink.foreground': '--accent-text',
  'widget.border': '--border-strong',
  'input.border': '--border-strong',
  'editorSuggestWidget.selectedBackground': '--accent-soft',
  'editorSuggestWidget.selectedForeground': '--text',
  'editorSuggestWidget.selectedIconForeground': '--text',
  'editorSuggestWidget.focusHighlightForeground': '--accent-text',
  'editorActionList.focusBackground': '--accent-soft',
  'editorActionList.focusForeground': '--text',
  'editorLightBulb.foreground': '--accent-line',
  'editorLightBulbAutoFix.foreground': '--accent-line',
  'editor.hoverHighlightBackground': '--accent-soft',
  'list.highlightForeground': '--accent-text',
  'list.hoverBackground': '--surface-hover',
  'input.background': '--surface',
  'editorOverviewRuler.errorForeground': '--danger',
  focusBorder: '--accent-line',
};

/** Gives Monaco the colours that the page's tokens have now. */
export function matchPageTheme(theme: Theme): void {
  const tokens = getComputedStyle(document.documentElement);
  // The minifier shortens #ffffff to #fff, which Monaco refuses.
  const colorOf = (token: string): string =>
    tokens.getPropertyValue(token).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(TOKEN_COLORS).map(([token, color]) => ({ token, foreground: colorOf(color) })),
    colors: Object.fromEntries(Object.entries(EDITOR_COLORS).map(([part, color]) => [part, colorOf(color)])),
  });
  editor.setTheme(theme);
}

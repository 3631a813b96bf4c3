// Monaco's providers belong to a language. Each of these passes the question on to the assistance of the document.
import { type editor, type IMarkdownString, languages } from 'monaco-editor/editor';
import type { Assistance, Description, Suggestion } from './assistance.ts';
import { foundIn, keepChecked, rangeOf, spanIn } from './underlines.ts';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule } = languages;

const KINDS: Record<Suggestion['kind'], languages.CompletionItemKind> = {
  column: Kind.Field,
  alias: Kind.Variable,
  table: Kind.Struct,
  database: Kind.Module,
  function: Kind.Function,
  keyword: Kind.Keyword,
  setting: Kind.Property,
  value: Kind.Value,
  folder: Kind.Folder,
  file: Kind.File,
};

/** What follows naturally once a suggestion is taken. */
const NEXT_STEPS: Partial<Record<Suggestion['kind'], string>> = {
  function: 'editor.action.triggerParameterHints',
  folder: 'editor.action.triggerSuggest',
};

const PATHS: Suggestion['kind'][] = ['folder', 'file'];

/** The characters that open the list by themselves, and what they open it for. A slash may also be a division. */
const TRIGGERS = new Map<string, Suggestion['kind'][]>([
  ['.', ['column', 'table', 'setting']],
  ['/', PATHS],
  ["'", PATHS],
  ['{', ['setting']],
]);

const assistances = new WeakMap<editor.ITextModel, Assistance>();

/** Nothing in a name or a comment is taken for markup. */
function markdownOf(description: Description, model: editor.ITextModel): IMarkdownString {
  const blocks = description.map((block) => {
    if ('prose' in block) return block.prose.replace(/[!-/:-@[-`{-~]/g, '\\$&');
    const fence = '`'.repeat(
      Math.max(2, ...Array.from(block.code.matchAll(/`+/g), ([run]) => run.length)) + 1,
    );
    return `${fence}${model.getLanguageId()}\n${block.code}\n${fence}`;
  });
  return { value: blocks.join('\n\n') };
}

const descriptions = new WeakMap<languages.CompletionItem, () => IMarkdownString>();

const completion: languages.CompletionItemProvider = {
  triggerCharacters: [...TRIGGERS.keys()],
  async provideCompletionItems(model, position, { triggerCharacter = '' }) {
    const [text, end] = [model.getValue(), model.getOffsetAt(position)];
    const found = await assistances.get(model)?.complete(text, end);
    const kinds = TRIGGERS.get(triggerCharacter);
    if (!found || (kinds && !found.suggestions.every(({ kind }) => kinds.includes(kind)))) return undefined;
    const isQuoted = text[found.start] === '`';
    const range = rangeOf(model, { start: found.start, end: end + Number(isQuoted && text[end] === '`') });
    const suggestions = found.suggestions.map(
      ({ label, kind, text: typed = label, detail, description }, rank) => {
        const opensCall = kind === 'function' && text[end] !== '(';
        const next = NEXT_STEPS[kind];
        const item: languages.CompletionItem = {
          label: kind === 'function' ? { label, detail } : { label, description: detail },
          kind: KINDS[kind],
          range,
          insertText: opensCall ? `${typed}($0)` : typed,
          insertTextRules: opensCall ? CompletionItemInsertTextRule.InsertAsSnippet : undefined,
          filterText: isQuoted ? `\`${label}` : label,
          sortText: String(rank).padStart(6, '0'),
          command: next ? { id: next, title: '' } : undefined,
        };
        if (description) descriptions.set(item, () => markdownOf(description, model));
        return item;
      },
    );
    return { suggestions };
  },
  resolveCompletionItem: (item) => ({ ...item, documentation: descriptions.get(item)?.() }),
};

const hover: languages.HoverProvider = {
  async provideHover(model, position) {
    const found = await assistances.get(model)?.hover(model.getValue(), model.getOffsetAt(position));
    return found && { range: rangeOf(model, found), contents: [markdownOf(found.description, model)] };
  },
};

const signatureHelp: languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ['(', ','],
  async provideSignatureHelp(model, position) {
    const found = await assistances.get(model)?.signature(model.getValue(), model.getOffsetAt(position));
    if (!found) return undefined;
    const { usage: label, description: documentation, parameter } = found;
    const parameters = parameter ? [{ label: [parameter.start, parameter.end] as [number, number] }] : [];
    return {
      value: { signatures: [{ label, documentation, parameters }], activeSignature: 0, activeParameter: 0 },
      dispose() {},
    };
  },
};

const quickFixes: languages.CodeActionProvider = {
  provideCodeActions(model, range) {
    const asked = spanIn(model, range);
    const actions = foundIn(model).flatMap(({ start, end, fix }) => {
      if (!fix || end < asked.start || start > asked.end) return [];
      const textEdit = { range: rangeOf(model, fix), text: fix.text };
      const edits = [{ resource: model.uri, versionId: model.getVersionId(), textEdit }];
      return [{ title: fix.label, kind: 'quickfix', isPreferred: true, edit: { edits } }];
    });
    return { actions, dispose() {} };
  },
};

export function registerProviders(language: string): void {
  languages.registerCompletionItemProvider(language, completion);
  languages.registerHoverProvider(language, hover);
  languages.registerSignatureHelpProvider(language, signatureHelp);
  languages.registerCodeActionProvider(language, quickFixes);
}

/** Returns the way to stop. */
export function assist(model: editor.ITextModel, assistance: Assistance): () => void {
  assistances.set(model, assistance);
  return keepChecked(model, assistance);
}

/** The selection or else the whole text, as one edit that can be undone. */
export async function format(instance: editor.ICodeEditor): Promise<void> {
  const [model, selection] = [instance.getModel()!, instance.getSelection()!];
  const version = model.getVersionId();
  const span = spanIn(model, selection.isEmpty() ? model.getFullModelRange() : selection);
  const edits = await assistances.get(model)?.format(model.getValue(), span);
  if (!edits || instance.getModel() !== model || model.getVersionId() !== version) return;
  instance.pushUndoStop();
  instance.executeEdits(
    null,
    edits.map((edit) => ({ range: rangeOf(model, edit), text: edit.text })),
  );
  instance.pushUndoStop();
  instance.focus();
}

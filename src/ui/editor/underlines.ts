import { editor, MarkerSeverity, Range } from 'monaco-editor/editor';
import type { Assistance, TextSpan, Underline } from './assistance.ts';

/** Long enough that a word is not called wrong while it is being typed. */
const PAUSE_MILLISECONDS = 400;

const SEVERITIES = {
  error: MarkerSeverity.Error,
  warning: MarkerSeverity.Warning,
  hint: MarkerSeverity.Hint,
};

/** `given` by the editor's owner; `found` by a check of the text, and emptied once that is edited. */
interface Underlines {
  readonly given: readonly Underline[];
  readonly found: readonly Underline[];
}

/** Monaco publishes no type for it. */
interface ProblemPanel extends editor.IEditorContribution {
  close(focusEditor: boolean): void;
}

const NONE: Underlines = { given: [], found: [] };
const shown = new WeakMap<editor.ITextModel, Underlines>();

export function rangeOf(model: editor.ITextModel, { start, end }: TextSpan): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function spanIn(model: editor.ITextModel, range: Range): TextSpan {
  return {
    start: model.getOffsetAt(range.getStartPosition()),
    end: model.getOffsetAt(range.getEndPosition()),
  };
}

export function foundIn(model: editor.ITextModel): readonly Underline[] {
  return shown.get(model)?.found ?? [];
}

function mark(model: editor.ITextModel, owner: keyof Underlines, underlines: readonly Underline[]): void {
  const markers = underlines.map((each) => ({
    ...rangeOf(model, each).toJSON(),
    severity: SEVERITIES[each.severity],
    message: each.message,
  }));
  editor.setModelMarkers(model, owner, markers);
}

/** What a run and the check both point at is underlined once. */
export function underline(model: editor.ITextModel, change: Partial<Underlines>): void {
  const { given, found } = { ...(shown.get(model) ?? NONE), ...change };
  shown.set(model, { given, found });
  if (change.found) mark(model, 'found', found);
  const isNew = ({ start, severity }: Underline): boolean =>
    !found.some((other) => other.start === start && other.severity === severity);
  mark(model, 'given', given.filter(isNew));
}

/** Checks the text now and at each pause in the typing. Returns the way to stop. */
export function keepChecked(model: editor.ITextModel, assistance: Assistance): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function check(): Promise<void> {
    const [version, text] = [model.getVersionId(), model.getValue()];
    const found = text === '' ? [] : await assistance.check(text);
    if (found && !model.isDisposed() && model.getVersionId() === version) underline(model, { found });
  }

  function checkSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void check(), PAUSE_MILLISECONDS);
  }

  const edits = model.onDidChangeContent(() => {
    // The marks move along with the text until the next check, but the offsets of their fixes do not.
    shown.set(model, { ...(shown.get(model) ?? NONE), found: [] });
    checkSoon();
  });
  const unsubscribe = assistance.subscribe(checkSoon);
  checkSoon();
  return () => {
    clearTimeout(timer);
    edits.dispose();
    unsubscribe();
  };
}

/** Monaco's Alt+F8 panel goes on showing a problem after its underline has gone, so it is closed then. */
export function closeStaleProblem(instance: editor.ICodeEditor): void {
  const problems = (): string[] =>
    editor.getModelMarkers({ resource: instance.getModel()?.uri }).map(({ message }) => message);
  let before: string[] = [];
  const changes = editor.onDidChangeMarkers(() => {
    const now = problems();
    if (now.length < before.length || before.some((message) => !now.includes(message)))
      instance.getContribution<ProblemPanel>('editor.contrib.markerController')?.close(false);
    before = now;
  });
  instance.onDidDispose(() => changes.dispose());
}

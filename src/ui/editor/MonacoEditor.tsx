import { editor, KeyCode } from 'monaco-editor/editor';
import {
  type ReactNode,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import { useTheme } from '../theme/theme.ts';
import type { CodeEditorProps, EditorHandle, Language } from './editor-props.ts';
import { EDITOR_OPTIONS, matchPageTheme } from './monaco.ts';
import { assist, format } from './providers.ts';
import { receiveText } from './receive-text.ts';
import { registerLanguage } from './register-language.ts';
import { closeStaleProblem, rangeOf, spanIn, underline } from './underlines.ts';
import styles from './MonacoEditor.module.css';

type Editor = editor.IStandaloneCodeEditor;

interface OpenDocument {
  readonly model: editor.ITextModel;
  view: editor.ICodeEditorViewState | null;
}

function createDocument(language: Language | undefined, text: string): OpenDocument {
  if (language) registerLanguage(language);
  const model = editor.createModel(text, language?.id);
  // On Windows an empty model would take CRLF, and offsets would differ from those of the text we are given.
  if (!text.includes('\r\n')) model.setEOL(editor.EndOfLineSequence.LF);
  return { model, view: null };
}

/** Tab indents, so it leaves the editor only after Escape, or while there is no text. */
function allowEscape(instance: Editor): void {
  instance.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift)
      instance.updateOptions({ tabFocusMode: keyCode === KeyCode.Escape });
    else if (keyCode === KeyCode.Tab && instance.getModel()!.getValueLength() === 0)
      instance.updateOptions({ tabFocusMode: true });
  });
  instance.onDidBlurEditorText(() => instance.updateOptions({ tabFocusMode: false }));
}

/**
 * Suggestions come unasked only for text that is typed key by key, and Tab takes one. Enter does only after the
 * arrows have picked one, or it would turn the alias `t` at the end of a line into TABLESAMPLE.
 */
function restrainSuggestions(instance: Editor): void {
  instance.onKeyDown(({ keyCode, ctrlKey, metaKey }) => {
    if (keyCode === KeyCode.Enter) return;
    const isPicking =
      keyCode === KeyCode.DownArrow || keyCode === KeyCode.UpArrow || (ctrlKey && keyCode === KeyCode.Space);
    instance.updateOptions({
      quickSuggestions: !ctrlKey && !metaKey,
      acceptSuggestionOnEnter: isPicking ? 'on' : 'off',
    });
  });
}

function handleOf(instance: Editor): EditorHandle {
  return {
    selection: () => spanIn(instance.getModel()!, instance.getSelection()!),
    select(span) {
      const range = rangeOf(instance.getModel()!, span);
      instance.setSelection(range);
      instance.revealRangeInCenterIfOutsideViewport(range);
      instance.focus();
    },
    focus: () => instance.focus(),
    format: () => format(instance),
    replace(span, text) {
      instance.pushUndoStop();
      instance.executeEdits(null, [
        { range: rangeOf(instance.getModel()!, span), text, forceMoveMarkers: true },
      ]);
      instance.pushUndoStop();
    },
  };
}

export function MonacoEditor(props: CodeEditorProps): ReactNode {
  const {
    label,
    language,
    documentId = '',
    value,
    onChange,
    underlines,
    assistance,
    placeholder,
    takesIdleFocus,
    growsWithText,
    ref,
  } = props;
  const container = useRef<HTMLDivElement>(null);
  const instance = useRef<Editor>(null);
  const documents = useRef(new Map<string, OpenDocument>());
  /** A new `value`, which may be another tab's typing, is not the user's edit and is not reported as one. */
  const isReceiving = useRef(false);
  const isReadOnly = onChange === undefined;
  const theme = useTheme();
  const report = useEffectEvent((text: string) => onChange?.(text));
  const newDocument = useEffectEvent(() => createDocument(language, value));

  useLayoutEffect(() => matchPageTheme(theme), [theme]);

  useLayoutEffect(() => {
    const created = editor.create(container.current!, { ...EDITOR_OPTIONS, model: null });
    const opened = documents.current;
    instance.current = created;
    allowEscape(created);
    restrainSuggestions(created);
    closeStaleProblem(created);
    created.onDidChangeModelContent(() => isReceiving.current || report(created.getValue()));
    return () => {
      created.dispose();
      for (const { model } of opened.values()) model.dispose();
      opened.clear();
    };
  }, []);

  useLayoutEffect(() => {
    const current = instance.current!;
    const shown = documents.current.get(documentId) ?? newDocument();
    documents.current.set(documentId, shown);
    current.setModel(shown.model);
    current.restoreViewState(shown.view);
    return () => {
      shown.view = current.saveViewState();
    };
  }, [documentId]);

  useLayoutEffect(() => {
    const model = instance.current!.getModel()!;
    if (model.getValue() === value) return;
    isReceiving.current = true;
    receiveText(model, value);
    isReceiving.current = false;
  }, [documentId, value]);

  useEffect(
    () => underline(instance.current!.getModel()!, { given: underlines ?? [] }),
    [documentId, underlines],
  );

  useEffect(() => assistance && assist(instance.current!.getModel()!, assistance), [documentId, assistance]);

  useEffect(() => {
    instance.current!.updateOptions({ ariaLabel: label, readOnly: isReadOnly });
  }, [label, isReadOnly]);

  useEffect(() => {
    if (takesIdleFocus && document.activeElement === document.body) instance.current!.focus();
  }, [takesIdleFocus]);

  useLayoutEffect(() => {
    if (!growsWithText) return undefined;
    const [current, frame] = [instance.current!, container.current!.parentElement!];
    const fit = (): void => {
      frame.style.height = `${current.getContentHeight()}px`;
      if (frame.isConnected) current.layout();
    };
    const resizing = current.onDidContentSizeChange(
      ({ contentHeightChanged }) => contentHeightChanged && fit(),
    );
    fit();
    // The editor has nothing to scroll, so what is around it has to follow the cursor.
    const reveal = (): void => frame.querySelector('.cursor')?.scrollIntoView({ block: 'nearest' });
    const moving = current.onDidChangeCursorPosition(
      () => current.hasTextFocus() && requestAnimationFrame(reveal),
    );
    return () => [resizing, moving].forEach((listener) => listener.dispose());
  }, [growsWithText, documentId]);

  useImperativeHandle(ref, () => handleOf(instance.current!), []);

  return (
    <div className={styles.frame}>
      <div ref={container} className={styles.editor} />
      {value === '' && <p className={styles.placeholder}>{placeholder}</p>}
    </div>
  );
}

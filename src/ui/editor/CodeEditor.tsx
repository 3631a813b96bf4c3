import type { languages } from 'monaco-editor/editor';
import { lazy, type ReactNode, type Ref, Suspense } from 'react';
import { Loading } from '../Progress.tsx';
import type { Assistance, TextEdit } from './assistance.ts';

/** A stretch of the text, as UTF-16 offsets; `end` is exclusive. */
export interface TextSpan {
  readonly start: number;
  readonly end: number;
}

export interface Language {
  readonly id: string;
  /** Its tokens are keyword, type, function, string, number, variable and comment. */
  readonly tokens: languages.IMonarchLanguage;
  readonly configuration: languages.LanguageConfiguration;
}

export interface Underline extends TextSpan {
  readonly severity: 'error' | 'warning' | 'hint';
  readonly message: string;
  readonly fix?: TextEdit & { readonly label: string };
}

export interface EditorHandle {
  focus(): void;
  selection(): TextSpan;
  /** Selects the span, scrolls to it and takes the focus. */
  select(span: TextSpan): void;
  /** An edit that the user can undo. */
  replace(span: TextSpan, text: string): void;
  /** Has the assistance format the selection, or else all of the text. */
  format(): Promise<void>;
}

export interface CodeEditorProps {
  readonly label: string;
  readonly language?: Language;
  /** Each document keeps its own undo history, cursor and scroll position while the editor lives. */
  readonly documentId?: string;
  readonly value: string;
  /** Without it the text is read-only. */
  readonly onChange?: (value: string) => void;
  readonly underlines?: readonly Underline[];
  /** Keep it stable: a new one checks the text afresh. */
  readonly assistance?: Assistance;
  readonly placeholder?: string;
  /** Takes the focus once it has loaded, unless the user has put it elsewhere by then. */
  readonly takesIdleFocus?: boolean;
  readonly ref?: Ref<EditorHandle>;
}

const MonacoEditor = lazy(async () => ({ default: (await import('./MonacoEditor.tsx')).MonacoEditor }));

/** A text editor that fills its panel. Monaco is downloaded when the first one appears. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  return (
    <Suspense fallback={<Loading label="Loading the editor" />}>
      <MonacoEditor {...props} />
    </Suspense>
  );
}

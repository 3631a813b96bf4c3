import type { languages } from 'monaco-editor/editor';
import type { Ref } from 'react';
import type { Assistance, TextSpan, Underline } from './assistance.ts';

export interface Language {
  readonly id: string;
  /** Its tokens are keyword, type, function, string, number, variable and comment. */
  readonly tokens: languages.IMonarchLanguage;
  readonly configuration: languages.LanguageConfiguration;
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
  /** The editor is as high as its text, up to `--editor-max-height`, and does not fill its panel. */
  readonly growsWithText?: boolean;
  readonly ref?: Ref<EditorHandle>;
}

import { editor } from 'monaco-editor/editor';
import { memo, type ReactNode } from 'react';
import type { Language } from './editor-props.ts';
import { TOKEN_COLORS } from './monaco.ts';
import { registerLanguage } from './register-language.ts';

const COLORS = new Map(Object.entries(TOKEN_COLORS));

/** A line of code in the editor's colours, as plain elements. */
function coloredLine(line: string, tokens: readonly { offset: number; type: string }[]): ReactNode {
  return tokens.map(({ offset, type }, at) => {
    const text = line.slice(offset, tokens[at + 1]?.offset);
    const color = type && COLORS.get(type.split('.')[0]!);
    return color ? (
      <span key={at} style={{ color: `var(${color})` }}>
        {text}
      </span>
    ) : (
      text
    );
  });
}

interface Props {
  readonly text: string;
  /** Without one, the text has no colours. */
  readonly language?: Language;
}

/** Code that looks as it does in the editor, at a fraction of an editor's cost. Each line is a `div`. */
export const ColoredCode = memo(function ColoredCode({ text, language }: Props): ReactNode {
  if (language) registerLanguage(language);
  const tokens = language && editor.tokenize(text, language.id);
  return text
    .split('\n')
    .map((line, at) => <div key={at}>{tokens?.[at] ? coloredLine(line, tokens[at]) : line}</div>);
});

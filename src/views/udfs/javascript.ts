import type { Language } from '../../ui/editor/editor-props.ts';

const KEYWORDS =
  'break case catch class const continue default delete do else false finally for function if in instanceof let new null of return switch this throw true try typeof undefined var while yield';

/** Colours enough for a short function. Monaco's own JavaScript support is larger than all of Skep. */
export const JAVASCRIPT: Language = {
  id: 'javascript',
  configuration: {
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: [
      ['{', '}'],
      ['(', ')'],
      ['[', ']'],
    ],
  },
  tokens: {
    keywords: KEYWORDS.split(' '),
    tokenizer: {
      root: [
        [/\/\/.*|\/\*.*?\*\//, 'comment'],
        [/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`/, 'string'],
        [/\d[\w.]*/, 'number'],
        [/[\w$]+(?=\()/, { cases: { '@keywords': 'keyword', '@default': 'function' } }],
        [/[\w$]+/, { cases: { '@keywords': 'keyword', '@default': '' } }],
      ],
    },
  },
};

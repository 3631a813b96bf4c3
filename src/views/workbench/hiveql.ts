import { KEYWORDS, TYPE_NAMES } from '../../engine/language.ts';
import type { Language } from '../../ui/editor/editor-props.ts';

const VARIABLE = /\$\{[^}\s]*\}/;

/** HiveQL's colours. Curly quotes delimit strings here as they do for the parser. */
export const HIVEQL: Language = {
  id: 'hiveql',
  configuration: {
    comments: { lineComment: '--', blockComment: ['/*', '*/'] },
    brackets: [
      ['(', ')'],
      ['[', ']'],
    ],
    autoClosingPairs: ['()', '[]', "''", '""', '``'].map((pair) => ({
      open: pair.charAt(0),
      close: pair.charAt(1),
      notIn: ['string', 'comment'],
    })),
  },
  tokens: {
    ignoreCase: true,
    keywords: [...KEYWORDS],
    types: [...TYPE_NAMES],
    tokenizer: {
      root: [
        [/--.*/, 'comment'],
        [/\/\*/, 'comment', '@comment'],
        [/\$\$/, 'string', '@code'],
        [VARIABLE, 'variable'],
        [/`[^`]*`/, ''],
        [/'/, 'string', '@single'],
        [/"/, 'string', '@double'],
        [/[‘’][^‘’]*[‘’]|[“”][^“”]*[“”]/, 'string'],
        [/\d+(?:\.\d*)?(?:e[-+]?\d+)?(?:bd|[ysld])?\b/, 'number'],
        [/\.\w+/, ''],
        [/\w+(?=\()/, { cases: { '@types': 'type', '@keywords': 'keyword', '@default': 'function' } }],
        [/\w+(?=\.)/, ''],
        [/\w+/, { cases: { '@types': 'type', '@keywords': 'keyword', '@default': '' } }],
      ],
      comment: [
        [/\*\//, 'comment', '@pop'],
        [/[^*]+|\*/, 'comment'],
      ],
      code: [
        [/\$\$/, 'string', '@pop'],
        [/[^$]+|\$/, 'string'],
      ],
      single: [[/'/, 'string', '@pop'], { include: '@quoted' }],
      double: [[/"/, 'string', '@pop'], { include: '@quoted' }],
      quoted: [
        [VARIABLE, 'variable'],
        [/[^'"\\$]+|\\.|./, 'string'],
      ],
    },
  },
};

import { createToken, type IToken, Lexer, type TokenType } from 'chevrotain';
import type { Span } from '../types/error.ts';
import { CLAUSE_WORDS, KEYWORDS, RESERVED_WORDS } from './keywords.ts';
import { CODE, COMMENT, QUOTED_NAME, SPACE, STRING } from './patterns.ts';

/** Any word at all: after a dot, even a reserved one is a name. */
export const Word = createToken({ name: 'Word', label: 'a name', pattern: Lexer.NA });
export const Identifier = createToken({
  name: 'Identifier',
  label: 'a name',
  pattern: Lexer.NA,
  categories: Word,
});
/** A name that may be an alias without AS. */
export const Alias = createToken({
  name: 'Alias',
  label: 'an alias',
  pattern: Lexer.NA,
  categories: Identifier,
});

/** Hive's names may start with a digit. */
export const PlainName = createToken({ name: 'PlainName', pattern: /\w+/, categories: Alias });
export const QuotedName = createToken({ name: 'QuotedName', pattern: QUOTED_NAME, categories: Alias });
export const StringLiteral = createToken({
  name: 'StringLiteral',
  label: 'a string in quotes',
  pattern: STRING,
});
export const CodeLiteral = createToken({
  name: 'CodeLiteral',
  label: 'code between $$ and $$',
  pattern: CODE,
});
export const NumberLiteral = createToken({
  name: 'NumberLiteral',
  label: 'a number',
  pattern: /\d+(?:\.\d*)?(?:e[+-]?\d+)?(?:bd|[yslfd])?(?!\w)/i,
});

/** Bytes in a character set: `_UTF-8 0xC3A9`. */
export const EncodedLiteral = createToken({
  name: 'EncodedLiteral',
  pattern: /_[\w-]+\s+0x(?:[\da-f]{2})+\b/i,
});

const Space = createToken({ name: 'Space', pattern: SPACE, group: Lexer.SKIPPED });
const Comment = createToken({ name: 'Comment', pattern: COMMENT, group: 'comments' });

/** What no rule accepts: a variable that was not replaced, something left open, or a stray character. */
export const Stray = createToken({ name: 'Stray', pattern: /\$\{[^}\s]*\}|[\0-\uffff]/ });

const SYMBOLS = '<=> <= >= <> != == || = < > + - * / % & | ^ ~ ! ( ) [ ] , . : ;'.split(' ');
const symbols = SYMBOLS.map((symbol) => createToken({ name: symbol, label: `'${symbol}'`, pattern: symbol }));

/** Not through `createToken`, which would go over all the keywords before it for each new one. */
function keywordToken(word: string): TokenType {
  const category = RESERVED_WORDS.has(word) ? Word : CLAUSE_WORDS.has(word) ? Identifier : Alias;
  return { name: word, PATTERN: Lexer.NA, CATEGORIES: [category] };
}

const keywords = new Map([...KEYWORDS].map((word) => [word, keywordToken(word)]));
const spellings = new Map([...keywords, ...symbols.map((symbol) => [symbol.name, symbol] as const)]);

const OpenComment = createToken({ name: 'OpenComment', pattern: /\/\*[\s\S]*/, categories: Stray });
const scanned = [
  Space,
  Comment,
  OpenComment,
  StringLiteral,
  CodeLiteral,
  QuotedName,
  NumberLiteral,
  EncodedLiteral,
  PlainName,
  ...symbols,
];

export const vocabulary: TokenType[] = [Word, Identifier, Alias, Stray, ...scanned, ...keywords.values()];

const lexer = new Lexer([...keywords.values(), ...scanned, Stray], {
  positionTracking: 'onlyOffset',
  skipValidations: true,
});

/** The token of a keyword in capitals, or of a symbol. */
export function tokenFor(spelling: string): TokenType {
  const type = spellings.get(spelling);
  if (!type) throw new Error(`${spelling} is neither a keyword nor a symbol`);
  return type;
}

export function spanOf({ startOffset, image }: IToken): Span {
  return { start: startOffset, end: startOffset + image.length };
}

/** Never fails: what is not HiveQL becomes `Stray` tokens. Hints are among the comments. */
export function tokenize(text: string): { tokens: IToken[]; comments: IToken[] } {
  const { tokens, groups } = lexer.tokenize(text);
  // One look-up for each word is far quicker than one pattern for each keyword.
  for (const token of tokens) {
    const keyword = token.tokenType === PlainName && keywords.get(token.image.toUpperCase());
    if (keyword) {
      token.tokenType = keyword;
      token.tokenTypeIdx = keyword.tokenTypeIdx!;
    }
  }
  return { tokens, comments: groups.comments ?? [] };
}

// HiveQL as text: tokens, statements, quoting and the built-in functions.
export type { FoundFunction } from './analyzer/context.ts';
export { spelled } from './analyzer/suggestions.ts';
export { withLibraries } from './functions/libraries.ts';
export { families } from './functions/registry.ts';
export { KEYWORDS, needsBackticks, TYPE_NAMES } from './syntax/keywords.ts';
export { CodeLiteral, spanOf, Stray, StringLiteral, tokenFor, tokenize, Word } from './syntax/lexer.ts';
export { parseStatement } from './syntax/parse.ts';
export { COMMAND_START, FUNCTION_CODE, VARIABLE } from './syntax/patterns.ts';
export { quoteName, quoteText, showEscapes } from './syntax/quote.ts';
export { type ScriptStatement, splitScript } from './syntax/script.ts';
export type { Name, QualifiedName } from './syntax/tree/name.ts';
export type { Statement } from './syntax/tree/statement.ts';
export { isWithin, type Trace, type TracedToken, traceStatement } from './syntax/trace.ts';
export { substituteVariables } from './syntax/variables.ts';
export { wordsOf } from './syntax/words.ts';

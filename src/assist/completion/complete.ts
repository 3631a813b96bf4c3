import { tokenMatcher } from 'chevrotain';
import { STORAGE_FORMATS } from '../../engine/file-formats.ts';
import {
  CodeLiteral,
  COMMAND_START,
  spanOf,
  Stray,
  StringLiteral,
  tokenize,
  withLibraries,
} from '../../engine/language.ts';
import type { Place } from '../script-checker.ts';
import { situationAt } from '../situation.ts';
import { nameSuggestions } from './names.ts';
import { completePath, type ListFiles } from './paths.ts';
import { completeSetting, completeVariable } from './settings.ts';
import type { Completion, Suggestion } from './suggestion.ts';

/** Statements that Hive's shell handles itself, which the grammar does not know. */
const COMMANDS = ['SET', 'RESET', 'SOURCE', 'ADD JAR', 'ADD FILE'];

/** In a comment, a string or a function's code. */
function isInText(statement: string, cursor: number): boolean {
  const { tokens, comments } = tokenize(statement);
  const isInComment = comments.some((comment) => {
    const { start, end } = spanOf(comment);
    return start < cursor && cursor < end + Number(comment.image.startsWith('--'));
  });
  return (
    isInComment ||
    tokens.some((token) => {
      const { start, end } = spanOf(token);
      const isUnclosed = tokenMatcher(token, Stray) && /^(?:['"]|\/\*)/.test(token.image);
      const isText = token.tokenType === StringLiteral || token.tokenType === CodeLiteral;
      return start < cursor && (isUnclosed || (isText && cursor < end));
    })
  );
}

/** In the case that the statement is being written in. */
function keywordSuggestions(keywords: readonly string[], statement: string): Suggestion[] {
  const isLowerCase = /^[a-z]/.test(statement);
  return keywords.map((word) => ({ kind: 'keyword', label: isLowerCase ? word.toLowerCase() : word }));
}

function completeWord(place: Place): Completion {
  const { text, cursor, state } = place;
  const start = text.slice(0, cursor).search(/`?\w*$/);
  if (/^\d/.test(text.slice(start, cursor))) return { start, suggestions: [] };
  const { position, around } = situationAt(place, start);
  const formats = /\b(?:stored\s+as|fileformat)\s+$/i.test(text.slice(0, start))
    ? STORAGE_FORMATS.keys()
    : [];
  const keywords = [...formats, ...position.keywords, ...(start === 0 ? COMMANDS : [])];
  return {
    start,
    suggestions: [...nameSuggestions(position, around, state), ...keywordSuggestions(keywords, text)],
  };
}

/** `start` is an offset in the statement. */
export async function complete(place: Place, listFiles: ListFiles): Promise<Completion> {
  const { text, cursor, state } = place;
  const before = text.slice(0, cursor);
  const special =
    completeVariable(before, state) ??
    completeSetting(before, state) ??
    (await completePath(before, state.session.user, listFiles));
  if (special) return special;
  const isCommand = COMMAND_START.test(before) && /\s/.test(before);
  if (isCommand || isInText(text, cursor)) return { start: cursor, suggestions: [] };
  return withLibraries(() => completeWord(place));
}

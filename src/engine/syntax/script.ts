import { CODE, COMMAND_START, COMMENT, QUOTED_NAME, SPACE, STRING } from './patterns.ts';

export interface ScriptStatement {
  /** The script from `start` to `end`, with pasted prompts turned into spaces, so that offsets carry over. */
  readonly text: string;
  /** Past the comments and the prompt that come before it. */
  readonly start: number;
  /** Before its `;`. */
  readonly end: number;
}

const PROMPT = /(?:hive(?: ?\(\w+\))?|beeline|(?:\d+: )?jdbc:hive2:[^\s>]*(?: \(\w+\))?)>/;
const NEXT_LINE_PROMPT = new RegExp(`^[ \\t\\u00a0]*(?:${PROMPT.source}|(?:\\. ?)*>)`, 'gm');

/** Beeline also takes a line that starts with `#` as a comment. */
const LEAD_IN = new RegExp(`${SPACE.source}|${COMMENT.source}|#.*|;|(${PROMPT.source})`, 'y');

/** What Hive's shell answered, up to its next prompt, in a session that was pasted whole. */
const ANSWER = new RegExp(
  `;\\s*\\n(?:OK|Query ID =|FAILED:|INFO +:|No rows affected|\\+-)[\\s\\S]*?(?=\\n${PROMPT.source}|$)`,
  'y',
);

const HIVEQL_PIECE = new RegExp(
  `;|${STRING.source}|${CODE.source}|${QUOTED_NAME.source}|${COMMENT.source}|/\\*[^]*`,
  'g',
);
/** In a command `/*` is a glob, and an apostrophe need not be closed. */
const COMMAND_PIECE = /;|\\;|'[^'\n]*'|"[^"\n]*"/g;
/** Beeline's `!` commands need no semicolon. */
const SHELL_PIECE = /[;\n]|'[^'\n]*'|"[^"\n]*"/g;

/** Where the statement that follows `from` starts, and whether it was pasted with its prompt. */
export function findStart(script: string, from: number): { start: number; prompted: boolean } {
  let [start, prompted] = [from, false];
  LEAD_IN.lastIndex = from;
  for (let match = LEAD_IN.exec(script); match; match = LEAD_IN.exec(script)) {
    start = LEAD_IN.lastIndex;
    prompted ||= match[1] !== undefined;
  }
  return { start, prompted };
}

function findEnd(script: string, start: number): number {
  const command = COMMAND_START.exec(script.slice(start, start + 40))?.[0];
  const pieces = command === undefined ? HIVEQL_PIECE : command === '!' ? SHELL_PIECE : COMMAND_PIECE;
  pieces.lastIndex = start;
  for (let match = pieces.exec(script); match; match = pieces.exec(script)) {
    if (match[0] === ';' || match[0] === '\n') return match.index;
  }
  return script.length;
}

/** Only for a statement that began with a prompt: elsewhere a `>` at the start of a line is an operator. */
export function blankPrompts(text: string): string {
  return text.replace(NEXT_LINE_PROMPT, (prompt) => ' '.repeat(prompt.length));
}

/** Splits at each `;` that is not in a string, a quoted name or a comment. The last statement needs none. */
export function splitScript(script: string): ScriptStatement[] {
  const statements: ScriptStatement[] = [];
  let { start, prompted } = findStart(script, 0);
  while (start < script.length) {
    const end = findEnd(script, start);
    const pasted = script.slice(start, end);
    const text = (prompted ? blankPrompts(pasted) : pasted).trimEnd();
    if (text) statements.push({ text, start, end: start + text.length });
    ANSWER.lastIndex = end;
    ({ start, prompted } = findStart(script, prompted && ANSWER.test(script) ? ANSWER.lastIndex : end));
  }
  return statements;
}

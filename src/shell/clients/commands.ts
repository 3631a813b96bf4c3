import { splitScript } from '../../engine/syntax/script.ts';

export interface Commands {
  readonly finished: string[];
  /** The last statement, if its `;` has not come. */
  readonly unfinished: string;
}

/** Commands that end with their line, and need no `;`. Beeline's addresses have a `;` within them. */
const LINE_COMMAND =
  /^(?:!(?![^\n]*;\s*\w+\s)|hdfs\s+dfs\s|hadoop\s+fs\s|(?:exit|quit)\s*(?:\n|$)|!c\w*\s+jdbc:)/i;

/** Cuts what was typed, or a script, into statements and the client's own commands. */
export function splitCommands(script: string): Commands {
  const finished: string[] = [];
  for (let rest = script; ; ) {
    const statements = splitScript(rest);
    const lineCommand = statements.find(({ start }) => LINE_COMMAND.test(rest.slice(start)));
    const before = lineCommand ? statements.slice(0, statements.indexOf(lineCommand)) : statements;
    const last = before.at(-1);
    const isOpen = !lineCommand && last !== undefined && !rest.slice(last.end).includes(';');
    for (const { text } of isOpen ? before.slice(0, -1) : before) finished.push(text);
    if (!lineCommand) return { finished, unfinished: isOpen ? last.text : '' };
    const line = /.*/.exec(rest.slice(lineCommand.start))![0];
    finished.push(line.replace(/[\s;]+$/, ''));
    rest = rest.slice(lineCommand.start + line.length);
  }
}

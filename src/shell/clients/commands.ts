import { splitScript } from '../../engine/language.ts';

interface Command {
  readonly text: string;
  /** Its offset in the script. */
  readonly start: number;
}

export interface Commands {
  readonly finished: Command[];
  /** The last statement, if its `;` has not come. */
  readonly unfinished?: Command;
}

/** Commands that end with their line, and need no `;`. Beeline's addresses have a `;` within them. */
const LINE_COMMAND =
  /^(?:!(?![^\n]*;\s*\w+\s)|hdfs\s+dfs\s|hadoop\s+fs\s|(?:exit|quit)\s*(?:\n|$)|!c\w*\s+jdbc:)/i;

/** Cuts what was typed, or a script, into statements and the client's own commands. */
export function splitCommands(script: string): Commands {
  const finished: Command[] = [];
  for (let rest = script; ; ) {
    const located = ({ text, start }: Command): Command => ({
      text,
      start: start + script.length - rest.length,
    });
    const statements = splitScript(rest);
    const lineCommand = statements.find(({ start }) => LINE_COMMAND.test(rest.slice(start)));
    const before = lineCommand ? statements.slice(0, statements.indexOf(lineCommand)) : statements;
    const last = before.at(-1);
    const isOpen = !lineCommand && last !== undefined && !rest.slice(last.end).includes(';');
    for (const statement of isOpen ? before.slice(0, -1) : before) finished.push(located(statement));
    if (!lineCommand) return { finished, unfinished: isOpen ? located(last) : undefined };
    const line = /.*/.exec(rest.slice(lineCommand.start))![0];
    finished.push(located({ text: line.replace(/[\s;]+$/, ''), start: lineCommand.start }));
    rest = rest.slice(lineCommand.start + line.length);
  }
}

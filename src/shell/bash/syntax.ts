/** The tree of a script. It is plain data, so functions can cross to another thread. */

export type Word = readonly Part[];

export type Part =
  | { readonly kind: 'text'; readonly text: string; readonly isQuoted?: boolean }
  | { readonly kind: 'double-quoted'; readonly parts: Word }
  | Parameter
  | { readonly kind: 'substitution'; readonly body: Command }
  | { readonly kind: 'arithmetic'; readonly expression: Word }
  | { readonly kind: 'process'; readonly direction: string; readonly body: Command };

/** `${#name[index]}`, `${name:-operand}`, `${name/operand/second}` and their like. */
export interface Parameter {
  readonly kind: 'parameter';
  readonly name: string;
  readonly prefix?: string;
  readonly index?: Word;
  readonly operator?: string;
  readonly operand?: Word;
  readonly second?: Word;
}

export interface Assignment {
  readonly name: string;
  readonly index?: Word;
  readonly isAppend: boolean;
  readonly value: Word;
  /** Those of `name=(...)`. */
  readonly items?: readonly { readonly key?: Word; readonly value: Word }[];
}

export interface Redirection {
  readonly descriptor?: number;
  readonly operator: string;
  /** For a here-document, its text, which is filled in when the parser gets there. */
  target: Word;
}

export type Condition =
  | { readonly kind: '&&' | '||'; readonly left: Condition; readonly right: Condition }
  | { readonly kind: '!'; readonly operand: Condition }
  | { readonly kind: 'test'; readonly operator: string; readonly left: Word; readonly right?: Word };

export interface SimpleCommand {
  readonly kind: 'simple';
  readonly assignments: readonly Assignment[];
  /** Only `export`, `local` and their like have assignments among their words. */
  readonly words: readonly (Word | Assignment)[];
  readonly redirections: readonly Redirection[];
  readonly source: string;
  readonly line: number;
}

export interface FunctionDefinition {
  readonly kind: 'function';
  readonly name: string;
  readonly body: Command;
  readonly source: string;
}

export interface CaseItem {
  readonly patterns: readonly Word[];
  readonly body: Command;
  readonly end: string;
}

export type Command =
  | SimpleCommand
  | FunctionDefinition
  | { readonly kind: 'list'; readonly commands: readonly Command[] }
  | { readonly kind: '&&' | '||'; readonly left: Command; readonly right: Command }
  | { readonly kind: 'pipeline'; readonly stages: readonly Command[] }
  | { readonly kind: 'not' | 'subshell'; readonly body: Command }
  | { readonly kind: 'time'; readonly body: Command; readonly isPosix: boolean }
  | { readonly kind: 'background'; readonly body: Command; readonly source: string }
  | { readonly kind: 'redirected'; readonly body: Command; readonly redirections: readonly Redirection[] }
  | { readonly kind: 'if'; readonly condition: Command; readonly body: Command; readonly otherwise?: Command }
  | { readonly kind: 'while' | 'until'; readonly condition: Command; readonly body: Command }
  | {
      readonly kind: 'for' | 'select';
      readonly name: string;
      readonly words?: readonly Word[];
      readonly body: Command;
    }
  | { readonly kind: 'counted-for'; readonly clauses: readonly Word[]; readonly body: Command }
  | { readonly kind: 'case'; readonly subject: Word; readonly items: readonly CaseItem[] }
  | { readonly kind: 'arithmetic'; readonly expression: Word }
  | { readonly kind: 'conditional'; readonly condition: Condition };

export class ParseError extends Error {
  readonly line: number;
  /** The text stopped early, and more lines could finish it. */
  readonly needsMore: boolean;

  constructor(message: string, line: number, needsMore: boolean) {
    super(message);
    this.line = line;
    this.needsMore = needsMore;
  }
}

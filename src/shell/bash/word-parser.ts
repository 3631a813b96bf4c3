import { unescaped } from '../system/text.ts';
import { type Command, type Parameter, ParseError, type Part, type Word } from './syntax.ts';

const WORD_END = /[ \t\n;&|()<>]/;
const MAX_NESTING = 200;

/** Reads words: quotes, and all that starts with `$`. The commands within them are left to the subclass. */
export abstract class WordParser {
  protected text: string;
  protected at = 0;
  #nesting = 0;
  #counted = { at: 0, line: 1 };

  constructor(text: string) {
    this.text = text;
  }

  /** The commands up to a `)`, which is taken too. */
  protected abstract parenthesized(): Command;
  protected abstract forText(text: string): WordParser & { script(): Command };

  protected get line(): number {
    const counted = this.#counted;
    for (; counted.at < this.at; counted.at++) if (this.text[counted.at] === '\n') counted.line++;
    return counted.line;
  }

  protected get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  /** The pattern must be sticky. */
  protected peek(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text) ?? undefined;
  }

  protected take(pattern: RegExp): RegExpExecArray | undefined {
    const found = this.peek(pattern);
    if (found) this.at += found[0].length;
    return found;
  }

  protected unexpected(): never {
    const token = this.peek(/;;|&&|\|\||[^\s;&|()<>]+|[^]/y)?.[0].replace('\n', 'newline');
    const message =
      token === undefined
        ? 'syntax error: unexpected end of file'
        : `syntax error near unexpected token \`${token}'`;
    throw new ParseError(message, this.line, token === undefined);
  }

  protected nested<T>(parse: () => T): T {
    if (++this.#nesting > MAX_NESTING)
      throw new ParseError(`syntax error: nested more than ${MAX_NESTING} deep`, this.line, false);
    const result = parse();
    this.#nesting--;
    return result;
  }

  /** Empty if no word starts here. */
  protected word(): Word {
    return this.parts(WORD_END);
  }

  /** `quotes` is what a backslash can escape where quotes are ordinary characters, as in a here-document. */
  protected parts(end: RegExp | undefined, quotes?: string, brackets = ''): Word {
    const parts: Part[] = [];
    const add = (text: string, isQuoted = quotes !== undefined): void => {
      const last = parts.at(-1);
      if (last?.kind === 'text' && last.isQuoted === isQuoted)
        parts[parts.length - 1] = { ...last, text: last.text + text };
      else parts.push({ kind: 'text', text, isQuoted });
    };
    let depth = 0;
    while (!this.isAtEnd) {
      const character = this.text[this.at]!;
      const isPlain = end === WORD_END;
      if (isPlain && this.take(/[<>]\(/y)) {
        parts.push({ kind: 'process', direction: character, body: this.parenthesized() });
        continue;
      }
      const opensWildcard =
        isPlain && character === '(' && /[?*+@!]/.test(this.text[this.at - 1]!) && parts.length > 0;
      if (opensWildcard || character === brackets[0]) depth++;
      else if (depth > 0 && character === (brackets[1] ?? ')')) depth--;
      else if (depth === 0 && end?.test(character)) break;
      this.at++;
      if (character === '\\') {
        const next = this.text[this.at++] ?? '';
        if (next === '\n' && this.isAtEnd) this.unexpected();
        if (next !== '\n') add(next && (quotes?.includes(next) ?? true) ? next : `\\${next}`, true);
      } else if (character === "'" && quotes === undefined) add(this.#closed(/([^']*)'/y, "'"), true);
      else if (character === '"' && quotes !== '$`\\') parts.push(this.#doubleQuoted());
      else if (character === '`') {
        const source = this.#closed(/((?:[^`\\]|\\[^])*)`/y, '`').replace(
          quotes?.includes('"') ? /\\([$`\\"])/g : /\\([$`\\])/g,
          '$1',
        );
        parts.push({ kind: 'substitution', body: this.forText(source).script() });
      } else if (character === '$' && quotes === undefined && this.take(/'/y))
        add(unescaped(this.#closed(/((?:[^'\\]|\\[^])*)'/y, "'")), true);
      else if (character === '$' && quotes === undefined && this.take(/"/y)) parts.push(this.#doubleQuoted());
      else {
        const part = character === '$' ? this.nested(() => this.#dollar(quotes !== undefined)) : undefined;
        if (part) parts.push(part);
        else add(character);
      }
    }
    return parts;
  }

  /** The whole text, as the inside of a here-document. */
  hereDocument(): Word {
    return this.parts(undefined, '$`\\');
  }

  /** What follows `((`. Nothing, and nothing is taken, if it turns out to be two subshells. */
  protected arithmetic(): Word | undefined {
    const start = this.at;
    const expression = this.parts(/\)/, '$`\\"', '()');
    if (this.isAtEnd) this.unexpected();
    if (this.take(/\)\)/y)) return expression;
    this.at = start;
    return undefined;
  }

  /** What follows `[`, with its `]`. */
  protected subscript(): Word {
    const index = this.parts(/\]/, undefined, '[]');
    this.#closed(/\]/y, ']');
    return index;
  }

  #closed(pattern: RegExp, closer: string): string {
    const found = this.take(pattern);
    if (!found)
      throw new ParseError(`unexpected EOF while looking for matching \`${closer}'`, this.line, true);
    return found[1] ?? '';
  }

  #doubleQuoted(): Part {
    const parts = this.parts(/"/, '$`\\"');
    this.#closed(/"/y, '"');
    return { kind: 'double-quoted', parts };
  }

  #dollar(isQuoted: boolean): Part | undefined {
    if (this.take(/\(\(/y)) {
      const expression = this.arithmetic();
      if (expression) return { kind: 'arithmetic', expression };
      this.at -= 2;
    }
    if (this.take(/\(/y)) return { kind: 'substitution', body: this.parenthesized() };
    if (this.take(/\[/y)) return { kind: 'arithmetic', expression: this.subscript() };
    if (this.take(/\{/y)) return this.#braced(isQuoted);
    const name = this.take(/[A-Za-z_]\w*|[\d@*#?$!-]/y)?.[0];
    return name === undefined ? undefined : { kind: 'parameter', name };
  }

  #braced(isQuoted: boolean): Parameter {
    const start = this.at;
    const [, prefix, name = ''] = this.take(/([#!](?=[\w@*#]))?([A-Za-z_]\w*|\d+|[@*#?$!-])/y) ?? [];
    const index = this.take(/\[/y) && this.subscript();
    const operator = this.take(/:?[-=?+]|##?|%%?|\/[/#%]?|\^\^?|,,?|[:@*]/y)?.[0];
    let [operand, second]: (Word | undefined)[] = [];
    if (name === '' || (operator === undefined && !this.peek(/\}/y))) {
      // Bash complains of a bad substitution only if it comes to expand it.
      this.#closed(/[^}]*\}/y, '}');
      return { kind: 'parameter', name: this.text.slice(start, this.at - 1), operator: 'bad' };
    }
    if (operator === ':' || operator?.startsWith('/')) {
      operand = this.parts(operator === ':' ? /[:}]/ : /[/}]/);
      second = this.take(/[:/]/y) && this.parts(/\}/);
    } else operand = this.parts(/\}/, isQuoted && /[-=?+]/.test(operator ?? '') ? '$`\\"}' : undefined);
    this.#closed(/\}/y, '}');
    return { kind: 'parameter', name, prefix, index, operator, operand, second };
  }
}

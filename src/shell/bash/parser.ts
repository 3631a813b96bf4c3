import type { Assignment, CaseItem, Command, Condition, Redirection, Word } from './syntax.ts';
import { WordParser } from './word-parser.ts';

const BARE_WORD = /[^ \t\n;&|()<>'"\\$`]+(?![^ \t\n;&|()<>])/y;
const LIST_ENDS = new Set<string | undefined>(['then', 'elif', 'else', 'fi', 'do', 'done', 'esac', '}']);
const DECLARATIONS = new Set<string | undefined>(['declare', 'typeset', 'local', 'export', 'readonly']);
const ERRORS_TOO: Redirection = { descriptor: 2, operator: '>&', target: [{ kind: 'text', text: '1' }] };

/** Like bash, it reads one line of commands at a time, so that a script runs up to its first syntax error. */
export class Parser extends WordParser {
  /** A here-document ran to the end of the text. */
  hasOpenHereDocument = false;
  /** The text of what `next` gave last. */
  lastSource = '';
  readonly #aliases?: ReadonlyMap<string, string>;
  #hereDocuments: { redirection: Redirection; delimiter: string; isQuoted: boolean }[] = [];

  constructor(text: string, aliases?: ReadonlyMap<string, string>) {
    super(text);
    this.#aliases = aliases;
  }

  /** Nothing at the end of the text. */
  next(): Command | undefined {
    const start = this.at;
    this.#skipLines();
    if (this.isAtEnd) return undefined;
    const commands = [this.#statement()];
    while (!this.#newLine() && !this.isAtEnd) commands.push(this.#statement());
    this.#readHereDocuments();
    this.lastSource = this.text.slice(start, this.at);
    return { kind: 'list', commands };
  }

  script(): Command {
    const commands: Command[] = [];
    for (let command; (command = this.next()); ) commands.push(command);
    return { kind: 'list', commands };
  }

  protected forText(text: string): Parser {
    return new Parser(text, this.#aliases);
  }

  protected parenthesized(): Command {
    const body = this.#list(true);
    this.#expect(/\)/y);
    return body;
  }

  #skipBlanks(): void {
    this.take(/(?:[ \t]|\\\n(?=[^]))*(?:#[^\n]*)?/y);
  }

  #accept(pattern: RegExp): RegExpExecArray | undefined {
    this.#skipBlanks();
    return this.take(pattern);
  }

  #expect(pattern: RegExp): string {
    return this.#accept(pattern)?.[0] ?? this.unexpected();
  }

  #bareWord(): string | undefined {
    this.#skipBlanks();
    return this.peek(BARE_WORD)?.[0];
  }

  #keyword(word: string): boolean {
    return this.#bareWord() === word && this.take(BARE_WORD) !== undefined;
  }

  #requiredWord(): Word {
    this.#skipBlanks();
    const word = this.word();
    return word.length > 0 ? word : this.unexpected();
  }

  #newLine(): boolean {
    if (!this.#accept(/\n/y)) return false;
    this.#readHereDocuments();
    return true;
  }

  #skipLines(): void {
    while (this.#newLine());
  }

  #readHereDocuments(): void {
    for (const { redirection, delimiter, isQuoted } of this.#hereDocuments.splice(0)) {
      let text = '';
      for (;;) {
        if (this.isAtEnd) this.hasOpenHereDocument = true;
        if (this.isAtEnd) break;
        const line = this.take(/([^\n]*)\n?/y)![1]!.replace(
          redirection.operator === '<<-' ? /^\t+/ : /^/,
          '',
        );
        if (line === delimiter) break;
        text += `${line}\n`;
      }
      redirection.target = isQuoted
        ? [{ kind: 'text', text, isQuoted }]
        : this.forText(text.replace(/(?<!\\)\\\n$/, '')).hereDocument();
    }
  }

  #list(mayBeEmpty = false): Command {
    const commands: Command[] = [];
    for (
      this.#skipLines();
      !this.isAtEnd && !LIST_ENDS.has(this.#bareWord()) && !this.peek(/\)|;[;&]/y);
      this.#skipLines()
    )
      commands.push(this.nested(() => this.#statement()));
    return commands.length > 0 || mayBeEmpty ? { kind: 'list', commands } : this.unexpected();
  }

  #listThrough(keyword: string): Command {
    const body = this.#list();
    return this.#keyword(keyword) ? body : this.unexpected();
  }

  #statement(): Command {
    const start = this.at;
    let left = this.#pipeline();
    for (let operator; (operator = this.#accept(/&&|\|\|/y)); ) {
      this.#skipLines();
      left = { kind: operator[0] as '&&' | '||', left, right: this.#pipeline() };
    }
    if (this.#accept(/&/y))
      return { kind: 'background', body: left, source: this.text.slice(start, this.at).trim() };
    if (
      !this.#accept(/;(?![;&])/y) &&
      !this.isAtEnd &&
      !this.peek(/[\n);]/y) &&
      !LIST_ENDS.has(this.#bareWord())
    )
      this.unexpected();
    return left;
  }

  #pipeline(): Command {
    if (this.#keyword('time')) return { kind: 'time', isPosix: this.#keyword('-p'), body: this.#pipeline() };
    if (this.#keyword('!')) return { kind: 'not', body: this.#pipeline() };
    const stages = [this.#command()];
    for (let pipe; (pipe = this.#accept(/\|&|\|(?!\|)/y)); ) {
      if (pipe[0] === '|&')
        stages.push({ kind: 'redirected', body: stages.pop()!, redirections: [ERRORS_TOO] });
      this.#skipLines();
      stages.push(this.#command());
    }
    return stages.length > 1 ? { kind: 'pipeline', stages } : stages[0]!;
  }

  #command(): Command {
    for (const used = new Set<string>(); ; ) {
      const name = this.#bareWord() ?? '';
      const alias = used.has(name) ? undefined : this.#aliases?.get(name);
      if (alias === undefined) break;
      used.add(name);
      this.text = this.text.slice(0, this.at) + alias + this.text.slice(this.at + name.length);
    }
    const start = this.at;
    const header = this.take(/function[ \t]+([\w.:-]+)(?:[ \t]*\([ \t]*\))?|([\w.:-]+)[ \t]*\([ \t]*\)/y);
    if (header) this.#skipLines();
    let body = this.#compound();
    if (!body) return header ? this.unexpected() : this.#simple();
    const redirections: Redirection[] = [];
    while (this.#redirection(redirections));
    if (redirections.length > 0) body = { kind: 'redirected', body, redirections };
    return header
      ? { kind: 'function', name: (header[1] ?? header[2])!, body, source: this.text.slice(start, this.at) }
      : body;
  }

  #compound(): Command | undefined {
    if (this.#accept(/\(\(/y)) {
      const expression = this.arithmetic();
      if (expression) return { kind: 'arithmetic', expression };
      this.at -= 2;
    }
    if (this.take(/\(/y)) return { kind: 'subshell', body: this.parenthesized() };
    if (this.#keyword('{')) return this.#listThrough('}');
    if (this.#keyword('if')) return this.#if();
    if (this.#keyword('case')) return this.#case();
    for (const kind of ['while', 'until'] as const)
      if (this.#keyword(kind))
        return { kind, condition: this.#listThrough('do'), body: this.#listThrough('done') };
    for (const kind of ['for', 'select'] as const) if (this.#keyword(kind)) return this.#for(kind);
    if (!this.#keyword('[[')) return LIST_ENDS.has(this.#bareWord()) ? this.unexpected() : undefined;
    const condition = this.#condition();
    return this.#keyword(']]') ? { kind: 'conditional', condition } : this.unexpected();
  }

  #if(): Command {
    const branch = { kind: 'if', condition: this.#listThrough('then'), body: this.#list() } as const;
    if (this.#keyword('elif')) return { ...branch, otherwise: this.#if() };
    if (this.#keyword('else')) return { ...branch, otherwise: this.#listThrough('fi') };
    return this.#keyword('fi') ? branch : this.unexpected();
  }

  #for(kind: 'for' | 'select'): Command {
    const body = (): Command => {
      this.#accept(/;/y);
      this.#skipLines();
      return this.#keyword('do')
        ? this.#listThrough('done')
        : this.#keyword('{')
          ? this.#listThrough('}')
          : this.unexpected();
    };
    if (this.#accept(/\(\(/y)) {
      const clauses = [/;/y, /;/y, /\)\)/y].map((end) => {
        const clause = this.parts(/[;)]/, '$`\\"', '()');
        this.#expect(end);
        return clause;
      });
      return { kind: 'counted-for', clauses, body: body() };
    }
    const name = this.#expect(/[A-Za-z_]\w*/y);
    this.#skipLines();
    const words: Word[] | undefined = this.#keyword('in') ? [] : undefined;
    while (words && !this.#accept(/(?=[;\n])/y)) words.push(this.#requiredWord());
    return { kind, name, words, body: body() };
  }

  #case(): Command {
    const subject = this.#requiredWord();
    this.#skipLines();
    if (!this.#keyword('in')) this.unexpected();
    const items: CaseItem[] = [];
    for (this.#skipLines(); !this.#keyword('esac'); this.#skipLines()) {
      this.#accept(/\(/y);
      const patterns = [this.#requiredWord()];
      while (this.#accept(/\|/y)) patterns.push(this.#requiredWord());
      this.#expect(/\)/y);
      items.push({ patterns, body: this.#list(true), end: this.#accept(/;;&|;;|;&/y)?.[0] ?? ';;' });
    }
    return { kind: 'case', subject, items };
  }

  #condition(kind: '&&' | '||' = '||'): Condition {
    const operand = (): Condition =>
      kind === '||' ? this.#condition('&&') : this.nested(() => this.#test());
    let left = operand();
    for (this.#skipLines(); this.take(kind === '||' ? /\|\|/y : /&&/y); this.#skipLines())
      left = { kind, left, right: operand() };
    return left;
  }

  #test(): Condition {
    this.#skipLines();
    if (this.#keyword('!')) return { kind: '!', operand: this.#test() };
    if (this.take(/\(/y)) {
      const inner = this.#condition();
      this.#expect(/\)/y);
      return inner;
    }
    const unary = this.take(/-[a-zA-Z](?=[ \t]+(?![=!]=? ))/y)?.[0];
    const left = this.#requiredWord();
    const operator = unary ? undefined : this.#accept(/(?:=[=~]?|!=|-[a-z]{2})(?=\s)|[<>]/y)?.[0];
    if (!operator) return { kind: 'test', operator: unary ?? '-n', left };
    this.#skipBlanks();
    return {
      kind: 'test',
      operator,
      left,
      right: operator === '=~' ? this.parts(/[\s)]/, undefined, '()') : this.#requiredWord(),
    };
  }

  #redirection(redirections: Redirection[]): boolean {
    const [, digits, operator] = this.#accept(/(\d+(?!\d*&))?(<<<|<<-?|&>>?|>>|[<>]&|>\||[<>](?!\())/y) ?? [];
    if (!operator) return false;
    const start = this.at;
    const redirection = {
      descriptor: digits ? Number(digits) : undefined,
      operator,
      target: this.#requiredWord(),
    };
    const source = this.text.slice(start, this.at).trim();
    if (operator === '<<' || operator === '<<-')
      this.#hereDocuments.push({
        redirection,
        delimiter: source.replace(/['"\\]/g, ''),
        isQuoted: /['"\\]/.test(source),
      });
    return redirections.push(redirection) > 0;
  }

  #assignment(): Assignment | undefined {
    if (!this.peek(/[A-Za-z_]\w*(?:\[(?:[^[\]\n]|\[[^\]\n]*\])*\])?\+?=/y)) return undefined;
    const name = this.take(/\w+/y)![0];
    const index = this.take(/\[/y) && this.subscript();
    const isAppend = this.#expect(/\+?=/y) === '+=';
    if (!this.take(/\(/y)) return { name, index, isAppend, value: this.word() };
    const items = [];
    for (this.#skipLines(); !this.take(/\)/y); this.#skipLines()) {
      const key = this.take(/\[(?=[^\]\n]*\]=)/y) && this.subscript();
      items.push(key && this.take(/=/y) ? { key, value: this.word() } : { value: this.#requiredWord() });
    }
    return { name, isAppend, value: [], items };
  }

  #simple(): Command {
    const [start, line] = [this.at, this.line];
    const assignments: Assignment[] = [];
    const words: (Word | Assignment)[] = [];
    const redirections: Redirection[] = [];
    let isDeclaration = false;
    for (;;) {
      if (this.#redirection(redirections)) continue;
      if (words.length === 0) isDeclaration = DECLARATIONS.has(this.#bareWord());
      const assignment = words.length === 0 || isDeclaration ? this.#assignment() : undefined;
      if (assignment && words.length === 0) assignments.push(assignment);
      else {
        const word = assignment ?? this.word();
        if ('length' in word && word.length === 0) break;
        words.push(word);
      }
    }
    if (assignments.length + words.length + redirections.length === 0) this.unexpected();
    return {
      kind: 'simple',
      assignments,
      words,
      redirections,
      source: this.text.slice(start, this.at).trim(),
      line,
    };
  }
}

import { fail } from '../../system/failure.ts';
import { unescaped } from '../../system/text.ts';

/** An operator, a keyword or a kind of value, with its operands. A part that was left out is `none`. */
export interface Node {
  readonly kind: string;
  readonly parts: readonly Node[];
  /** A name, a string, a number or a regular expression; for an assignment or a redirection, its operator. */
  readonly text?: string;
}

export interface AwkProgram {
  readonly begin: Node[];
  readonly rules: { readonly from?: Node; readonly to?: Node; readonly action: Node }[];
  readonly end: Node[];
  readonly functions: Map<string, { readonly parameters: string[]; readonly body: Node }>;
}

const TOKEN =
  /(?:[ \t\r]|\\\n|#[^\n]*)*((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\w+|"(?:[^"\\\n]|\\[^])*"|\*\*=?|&&|\|\||\+\+|--|>>|!~|[-+*/%^<>=!]=?|[^]|$)/y;
const KEYWORDS =
  /^(BEGIN|END|function|if|else|while|for|do|break|continue|next|nextfile|exit|return|delete|in|print|printf)$/;
const BUILT_IN =
  /^(length|substr|index|split|sub|gsub|gensub|match|sprintf|sin|cos|atan2|exp|log|sqrt|int|rand|srand|tolower|toupper|system|close|fflush|strftime|systime|mktime|asorti?)$/;
const NONE: Node = { kind: 'none', parts: [] };

function node(kind: string, parts: readonly Node[] = [], text?: string): Node {
  return { kind, parts, text };
}

export function stringOf(literal: string): string {
  return unescaped(
    literal.replace(/\\([^])/g, (whole, next: string) =>
      /[abfnrtvx0-7\\"]/.test(next) ? whole : next === '\n' ? '' : next,
    ),
  );
}

export function parseAwk(source: string): AwkProgram {
  let [token, end] = ['', 0];
  /** Within `print`, a bare `>` or `|` starts a redirection. */
  let isPrinting = false;
  function advance(): string {
    const previous = token;
    TOKEN.lastIndex = end;
    token = TOKEN.exec(source)![1]!;
    end = TOKEN.lastIndex;
    return previous;
  }
  const wrong = (): never =>
    fail(
      `line ${source.slice(0, end - token.length).split('\n').length}: syntax error at ${token.trim() || 'the end of the line'}`,
      1,
    );
  const accept = (wanted: string): boolean => token === wanted && (advance(), true);
  const expect = (wanted: string): boolean => accept(wanted) || wrong();
  const name = (): string => (/^[A-Za-z_]/.test(token) && !KEYWORDS.test(token) ? advance() : wrong());
  const isTarget = ({ kind }: Node): boolean => kind === 'name' || kind === 'index' || kind === '$';
  const atEnd = (): boolean => /^[;\n}]?$/.test(token);
  function skipLines(): true {
    while (accept('\n'));
    return true;
  }
  function list(closer?: string): Node[] {
    const wasPrinting = isPrinting;
    isPrinting &&= !closer;
    const items = token === closer ? [] : [expression()];
    while (accept(',') && skipLines()) items.push(expression());
    isPrinting = wasPrinting;
    if (closer && skipLines()) expect(closer);
    return items;
  }
  const getlineTarget = (): Node => (/^[$A-Za-z_]/.test(token) && !KEYWORDS.test(token) ? primary() : NONE);

  function primary(): Node {
    if (/^(\d|\.\d)/.test(token)) return node('number', [], advance());
    if (/^"./s.test(token)) return node('string', [], stringOf(advance().slice(1, -1)));
    if (token.startsWith('/')) {
      const [whole, pattern] =
        /^\/((?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\n])*\]|\\.|[^/\\\n])*)\//.exec(
          source.slice((end -= token.length)),
        ) ?? wrong();
      end += whole.length;
      return (advance(), node('regex', [], pattern));
    }
    if (accept('(')) return node('group', list(')'));
    if (accept('$')) return node('$', [/^(\+\+|--|-)$/.test(token) ? unary() : primary()]);
    if (accept('getline')) {
      const target = getlineTarget();
      return accept('<') ? node('getline', [target, primary()], '<') : node('getline', [target]);
    }
    const isCall = source[end] === '(';
    const word = name();
    if ((isCall || BUILT_IN.test(word)) && accept('(')) return node('call', list(')'), word);
    if (word === 'length') return node('call', [], word);
    return accept('[') ? node('index', list(']'), word) : node('name', [], word);
  }
  function unary(): Node {
    if (/^[-+!]$/.test(token)) return node(`unary${advance()}`, [unary()]);
    let base = /^(\+\+|--)$/.test(token) ? node('before', [], advance()) : undefined;
    base = base ? { ...base, parts: [primary()] } : primary();
    if (isTarget(base) && /^(\+\+|--)$/.test(token)) base = node('after', [base], advance());
    else if (isTarget(base) && /^([-+*/%^]|\*\*)?=$/.test(token)) {
      const operator = advance().slice(0, -1).replace('**', '^');
      return node('=', [base, (skipLines(), expression())], operator);
    }
    return accept('^') || accept('**') ? node('^', [base, unary()]) : base;
  }
  function chain(operators: RegExp, operand: () => Node): Node {
    let left = operand();
    while (operators.test(token) && !(isPrinting && token === '>')) {
      const operator = advance();
      left =
        operator === 'in'
          ? node('in', left.kind === 'group' ? left.parts : [left], name())
          : node(operator, [left, (skipLines(), operand())]);
    }
    return left;
  }
  const sum = (): Node => chain(/^[-+]$/, () => chain(/^[*/%]$/, unary));
  function concatenation(): Node {
    let left = sum();
    while (/^[\w"$(.]|^!$/.test(token) && !KEYWORDS.test(token)) left = node('concatenate', [left, sum()]);
    while (!isPrinting && accept('|'))
      left = (expect('getline'), node('getline', [getlineTarget(), left], '|'));
    return left;
  }
  function expression(): Node {
    const condition = chain(/^\|\|$/, () =>
      chain(/^&&$/, () => chain(/^(in|!?~)$/, () => chain(/^([<>]=?|[=!]=)$/, concatenation))),
    );
    if (!accept('?')) return condition;
    const yes = (skipLines(), expression());
    skipLines();
    expect(':');
    return node('if', [condition, yes, (skipLines(), expression())]);
  }
  function block(): Node {
    const statements: Node[] = [];
    for (expect('{'); skipLines() && !accept('}'); ) statements.push(statement());
    return node('block', statements);
  }
  const parenthesized = (): Node => (expect('('), list(')')[0] ?? wrong());
  function forLoop(): Node {
    expect('(');
    const first = token === ';' ? NONE : expression();
    if (first.kind === 'in' && accept(')')) return node('for-in', [first.parts[0]!, statement()], first.text);
    const [condition, step] = [';', ')'].map(
      (closer) => (expect(';'), skipLines(), token === closer ? NONE : expression()),
    );
    expect(')');
    return node('block', [
      node('discard', [first]),
      node('loop', [condition!, statement(), node('discard', [step!])]),
    ]);
  }
  function simpleStatement(): Node {
    if (/^(break|continue|next|nextfile)$/.test(token)) return node(advance());
    if (/^(exit|return)$/.test(token)) return node(advance(), [atEnd() ? NONE : expression()]);
    if (accept('delete')) {
      const { parts, text } = primary();
      return node('delete', parts, text);
    }
    if (accept('do')) {
      const body = statement();
      skipLines();
      expect('while');
      return node('loop', [parenthesized(), body, node('block')], 'do');
    }
    if (!/^printf?$/.test(token)) return node('discard', [expression()]);
    const kind = advance();
    isPrinting = true;
    const items = atEnd() || /^(>>?|\|)$/.test(token) ? [] : list();
    const operator = /^(>>?|\|)$/.test(token) ? advance() : undefined;
    const target = operator ? concatenation() : NONE;
    isPrinting = false;
    return node(
      kind,
      [target, ...(items.length === 1 && items[0]!.kind === 'group' ? items[0]!.parts : items)],
      operator,
    );
  }
  function statement(): Node {
    skipLines();
    if (token === '{') return block();
    if (accept(';')) return node('block');
    if (accept('for')) return forLoop();
    if (accept('while')) return node('loop', [parenthesized(), statement(), node('block')]);
    if (accept('if')) {
      const branch = [parenthesized(), statement()];
      while (accept('\n') || accept(';'));
      return node('if', [...branch, accept('else') ? statement() : node('block')]);
    }
    const simple = simpleStatement();
    if (!accept(';') && !atEnd()) wrong();
    return simple;
  }

  const program: AwkProgram = { begin: [], rules: [], end: [], functions: new Map() };
  for (advance(); token !== ''; ) {
    if (accept('\n') || accept(';')) continue;
    if (accept('BEGIN')) program.begin.push(block());
    else if (accept('END')) program.end.push(block());
    else if (accept('function')) {
      const title = name();
      expect('(');
      program.functions.set(title, {
        parameters: list(')').map(({ text }) => text ?? wrong()),
        body: (skipLines(), block()),
      });
    } else {
      const [from, to] = token === '{' ? [] : list();
      program.rules.push({
        from,
        to,
        action: token === '{' ? block() : atEnd() ? node('print', [NONE]) : wrong(),
      });
    }
  }
  return program;
}

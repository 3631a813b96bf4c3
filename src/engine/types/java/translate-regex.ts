import { ESCAPED_SETS, literalSource, namedSet, otherCaseOfRange, UNICODE_SETS } from './regex-sets.ts';

/** A Java pattern in JavaScript's syntax. */
export interface Translation {
  readonly source: string;
  readonly flags: string;
  /** The JavaScript group for each of Java's, from 0. They differ where atomic groups needed groups of their own. */
  readonly groups: readonly number[];
  /** Java's group numbers by name. */
  readonly names: ReadonlyMap<string, number>;
}

const LINE_ENDS = '\\n\\r\\x85\\u2028\\u2029';
const END_BUT_FOR_LINE_END = `(?=(?:\\r\\n|(?<!\\r)\\n|[\\r\\x85\\u2028\\u2029])?$)`;
const WORD = '[\\p{L}\\p{Nd}_]';
const ANCHORS = new Map([
  ['A', '^'],
  ['G', '^'],
  ['z', '$'],
  ['Z', END_BUT_FOR_LINE_END],
  ['b', `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`],
  ['B', `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`],
  ['R', `(?:\\r\\n|[${ESCAPED_SETS.get('v')}])`],
]);
const CONTROLS = new Map(Object.entries({ t: '\t', n: '\n', r: '\r', f: '\f', a: '\x07', e: '\x1b' }));
const MAX_DEPTH = 200;

// Groups are numbered only at the end. Until then these characters, which literals never appear as, mark them.
const [OPENING, REFERENCE] = ['\x01', '\x02'];

class Translator {
  readonly #pattern: string;
  readonly #names = new Map<string, number>();
  #at = 0;
  #flags = '';
  #groups = 0;
  #atomicGroups = 0;
  #ignoresCaseThroughout = false;

  constructor(pattern: string) {
    const quote = (text: string): string =>
      Array.from(text, (c) => `\\x{${c.codePointAt(0)!.toString(16)}}`).join('');
    this.#pattern = pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted?: string) =>
      quoted === undefined ? whole : quote(quoted),
    );
  }

  translate(): Translation {
    const marked = this.#alternatives(0);
    if (this.#at < this.#pattern.length) throw new SyntaxError("Unmatched closing ')'");
    const order = Array.from(marked.matchAll(/\x01(\w+);/g), (match) => match[1]);
    const source = marked
      .replace(/\x01\w+;/g, '')
      .replace(/\x02(\w+);/g, (_, id: string) =>
        order.includes(id) ? `(?:\\${order.indexOf(id) + 1})` : '[]',
      );
    const groups = Array.from({ length: this.#groups + 1 }, (_, group) => order.indexOf(String(group)) + 1);
    return { source, flags: this.#ignoresCaseThroughout ? 'ui' : 'u', groups, names: this.#names };
  }

  /** Moves past a match of a sticky expression. */
  #take(expression: RegExp): RegExpExecArray | null {
    expression.lastIndex = this.#at;
    const match = expression.exec(this.#pattern);
    if (match) this.#at = expression.lastIndex;
    return match;
  }

  #skipComments(): void {
    if (this.#flags.includes('x')) this.#take(/(?:\s|#.*)*/y);
  }

  #alternatives(depth: number): string {
    if (depth > MAX_DEPTH) throw new SyntaxError(`Groups are nested more than ${MAX_DEPTH} deep`);
    let source = '';
    for (this.#skipComments(); !this.#take(/(?=\))|$/y); this.#skipComments()) {
      source += this.#take(/\|/y) ? '|' : this.#quantified(this.#atom(depth));
    }
    return source;
  }

  #quantified(atom: string): string {
    this.#skipComments();
    const match = this.#take(/([*+?]|\{\d+(?:,\d*)?\})([?+]?)/y);
    if (!match) return atom;
    const repeated = `(?:${atom})${match[1]}`;
    return match[2] === '+' ? this.#atomic(repeated) : repeated + match[2];
  }

  /** A look-ahead never gives back what it matched, and the reference then consumes it. */
  #atomic(source: string): string {
    const id = `atomic${this.#atomicGroups++}`;
    return `(?=(${OPENING}${id};${source}))${REFERENCE}${id};`;
  }

  #atom(depth: number): string {
    const isMultiline = this.#flags.includes('m');
    const character = this.#take(/./suy)![0];
    switch (character) {
      case '(':
        return this.#group(depth);
      case '[':
        return this.#set(depth);
      case '.':
        return this.#flags.includes('s') ? '[^]' : this.#flags.includes('d') ? '[^\\n]' : `[^${LINE_ENDS}]`;
      case '^':
        return isMultiline ? `(?<![^${LINE_ENDS}])(?!(?<=\\r)\\n|$)` : '^';
      case '$':
        return isMultiline ? `(?![^${LINE_ENDS}]|(?<=\\r)\\n)` : END_BUT_FOR_LINE_END;
      case '\\':
        return this.#escape();
      case '{':
        throw new SyntaxError('Illegal repetition');
      case '*':
      case '+':
      case '?':
        throw new SyntaxError(`Dangling meta character '${character}'`);
      default:
        return this.#literal(character);
    }
  }

  #literal(character: string): string {
    return this.#flags.includes('i') ? `[${this.#range(character, character)}]` : literalSource(character);
  }

  #group(depth: number): string {
    const outerFlags = this.#flags;
    const options = this.#take(/\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])/y);
    if (options) {
      this.#flags = (outerFlags + options[1]).replace(new RegExp(`[${options[2] ?? ''}]`, 'g'), '');
      this.#ignoresCaseThroughout ||= this.#flags.includes('i') && /u/i.test(this.#flags);
      if (options[3] === ')') return '';
    }
    const opening = options ? '?:' : (this.#take(/\?(?:<?[=!]|>)/y)?.[0] ?? this.#capture());
    const inside = this.#alternatives(depth + 1);
    if (!this.#take(/\)/y)) throw new SyntaxError('Unclosed group');
    this.#flags = outerFlags;
    return opening === '?>' ? this.#atomic(inside) : `(${opening}${inside})`;
  }

  #capture(): string {
    const name = this.#take(/\?<([a-z][a-z\d]*)>/iy)?.[1];
    this.#groups++;
    if (name) this.#names.set(name, this.#groups);
    return `${OPENING}${this.#groups};`;
  }

  #escape(): string {
    const anchor = this.#take(/[AGzZbBR]/y);
    if (anchor) return ANCHORS.get(anchor[0])!;
    const reference = this.#take(this.#groups > 9 ? /([1-9]\d?)|k<(\w+)>/y : /([1-9])|k<(\w+)>/y);
    if (reference) {
      this.#ignoresCaseThroughout ||= this.#flags.includes('i');
      return `${REFERENCE}${reference[1] ?? this.#names.get(reference[2]!)};`;
    }
    return this.#escapedSet() ?? this.#literal(this.#escapedCharacter());
  }

  #escapedSet(): string | undefined {
    const match = this.#take(/([dwshv])|(p)(?:\{([^}]*)\}|(\w))/iy);
    if (!match) return undefined;
    const letter = match[1] ?? match[2]!;
    const name = match[3] ?? match[4];
    const wide = this.#flags.includes('U') ? UNICODE_SETS.get(name ?? letter.toLowerCase()) : undefined;
    const inside = wide ?? (name === undefined ? ESCAPED_SETS.get(letter.toLowerCase()) : namedSet(name));
    if (inside === undefined) throw new SyntaxError(`Unknown character property name {${name}}`);
    return letter < 'a' ? `[^${inside}]` : `[${inside}]`;
  }

  #escapedCharacter(): string {
    const pair = this.#take(/u([dD][89abAB][\da-fA-F]{2})\\u([dD][c-fC-F][\da-fA-F]{2})/y);
    if (pair) return String.fromCharCode(Number.parseInt(pair[1]!, 16), Number.parseInt(pair[2]!, 16));
    const hex = this.#take(/x\{([\da-fA-F]{1,6})\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})/y);
    if (hex) return String.fromCodePoint(Number.parseInt(hex[1] ?? hex[2] ?? hex[3]!, 16));
    const octal = this.#take(/0([0-3][0-7]{2}|[0-7]{1,2})/y);
    if (octal) return String.fromCharCode(Number.parseInt(octal[1]!, 8));
    const control = this.#take(/c(.)/y);
    if (control) return String.fromCharCode(control[1]!.charCodeAt(0) ^ 64);
    const character = this.#take(/[tnrfae]|[^a-zA-Z\d]/uy)?.[0];
    if (character === undefined) throw new SyntaxError('Illegal/unsupported escape sequence');
    return CONTROLS.get(character) ?? character;
  }

  #range(low: string, high: string): string {
    const source = low === high ? literalSource(low) : `${literalSource(low)}-${literalSource(high)}`;
    return this.#flags.includes('i')
      ? source + otherCaseOfRange(low.codePointAt(0)!, high.codePointAt(0)!)
      : source;
  }

  #set(depth: number): string {
    if (depth > MAX_DEPTH) throw new SyntaxError(`Brackets are nested more than ${MAX_DEPTH} deep`);
    const isNegated = this.#take(/\^/y);
    let source = this.#union(depth);
    while (this.#take(/&&/y)) source = `(?:(?=${source})${this.#union(depth)})`;
    if (!this.#take(/\]/y)) throw new SyntaxError('Unclosed character class');
    if (!isNegated) return source;
    return source.startsWith('[') ? `[^${source.slice(1)}` : `(?:(?!${source})[^])`;
  }

  /** A `]` that comes first is an ordinary character. */
  #union(depth: number): string {
    let inside = '';
    const others: string[] = [];
    do {
      this.#skipComments();
      const nested = this.#take(/\[/y)
        ? this.#set(depth + 1)
        : this.#take(/\\(?=[dwshvp])/iy) && this.#escapedSet();
      if (!nested) inside += this.#member();
      else if (/^\[[^^]/.test(nested)) inside += nested.slice(1, -1);
      else others.push(nested);
    } while (!this.#take(/(?=\]|&&)|$/y));
    return others.length === 0 ? `[${inside}]` : `(?:[${inside}]|${others.join('|')})`;
  }

  #member(): string {
    const low = this.#memberCharacter();
    return this.#range(low, this.#take(/-(?![[\]]|\\[dwshvp])/iy) ? this.#memberCharacter() : low);
  }

  #memberCharacter(): string {
    const character = this.#take(/./suy)?.[0];
    if (character === undefined) throw new SyntaxError('Unclosed character class');
    return character === '\\' ? this.#escapedCharacter() : character;
  }
}

/** Throws a `SyntaxError`, in Java's words, for a pattern that Java refuses. */
export function translatePattern(pattern: string): Translation {
  return new Translator(pattern).translate();
}

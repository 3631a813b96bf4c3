// What the editor wants to know of the grammar: how each token was read, and what could come next.
import { EOF, getLookaheadPaths, type IToken, type TokenType } from 'chevrotain';
import { HiveError } from '../types/error.ts';
import { wholeStatement } from './grammar/roots.ts';
import { type Bindable, Parser, type Reader } from './parser.ts';

/** The rules that are open, innermost first. */
export interface RulePath {
  readonly rule: string;
  readonly outer?: RulePath;
}

export interface TracedToken {
  readonly token: IToken;
  /** The grammar asked for this very keyword or symbol, rather than for any name or constant. */
  readonly isSpelledOut: boolean;
  readonly path: RulePath;
}

export interface Trace {
  /** As far as the parser came. */
  readonly read: TracedToken[];
  /** The tokens that could follow the last; none if there is a mistake before it. */
  readonly expected: Set<TokenType>;
  /** Runs of keywords that could follow the last token, such as GROUP BY. */
  readonly phrases: (readonly TokenType[])[];
}

type Decision = 'Option' | 'Repetition' | 'Alternation';

/** Apart from the parser that runs statements, which should not pay for any of this. */
class TracingParser extends Parser {
  private path: RulePath = { rule: 'input text' };
  private trace?: Trace;

  follow(text: string, tokens: IToken[]): Trace {
    const trace = (this.trace = { read: [], expected: new Set<TokenType>(), phrases: [] });
    this.path = { rule: 'input text' };
    try {
      this.parse({ text, tokens, comments: [], report: () => {} });
    } catch (error) {
      if (!(error instanceof HiveError)) throw error;
    }
    const { furthest } = this.mismatches;
    if (furthest?.token.tokenType === EOF) for (const type of furthest.expected) trace.expected.add(type);
    return trace;
  }

  override seesPhrase(types: readonly TokenType[]): boolean {
    if (this.sees(1, EOF)) this.trace?.phrases.push(types);
    return super.seesPhrase(types);
  }

  override token(type: TokenType): () => IToken {
    const read = super.token(type);
    return () => {
      const token = read();
      this.trace?.read.push({
        token,
        isSpelledOut: token.tokenType === type && type.name === token.image.toUpperCase(),
        path: this.path,
      });
      return token;
    };
  }

  override maybe<T>(reader: Reader<T>): () => T | undefined {
    return this.watched('Option', this.uses, [reader], super.maybe(reader));
  }

  override repeatedly({ read, gate }: Reader<unknown>): () => void {
    // The end may come after any number of rounds, so it is looked for after the last.
    const notice = this.watched('Repetition', this.uses, [{ read, gate }], () => {});
    const readAll = super.repeatedly({ read, gate });
    return () => {
      readAll();
      notice();
    };
  }

  override either<T>(readers: readonly Reader<T>[]): () => T {
    return this.watched('Alternation', this.uses, readers, super.either(readers));
  }

  override invoke<T>(rule: string, body: () => Bindable<T>): () => T {
    const read = super.invoke(rule, body);
    return () => {
      const outer = this.path;
      this.path = { rule, outer };
      const value = read();
      this.path = outer;
      return value;
    };
  }

  /** Wraps a grammar decision so that, at the end of the text, it records the first tokens of its alternatives. */
  private watched<T>(
    prodType: Decision,
    occurrence: number,
    readers: readonly Reader<unknown>[],
    decide: () => T,
  ): () => T {
    return () => {
      if (this.trace && this.sees(1, EOF)) {
        const rule = this.getGAstProductions()[this.path.rule]!;
        const ways = getLookaheadPaths({ occurrence, rule, prodType, maxLookahead: 1 }).slice(
          0,
          readers.length,
        );
        for (const type of ways.flat(2)) this.trace.expected.add(type);
        for (const { gate } of readers) gate?.();
      }
      return decide();
    };
  }
}

let parser: TracingParser | undefined;

/** Reads a statement, or the start of one, for as long as it makes sense. */
export function traceStatement(text: string, tokens: IToken[]): Trace {
  return (parser ??= new TracingParser(wholeStatement)).follow(text, tokens);
}

export function isWithin(path: RulePath | undefined, rule: string): boolean {
  return path !== undefined && (path.rule === rule || isWithin(path.outer, rule));
}

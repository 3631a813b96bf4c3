import {
  EmbeddedActionsParser,
  EOF,
  type ILookaheadStrategy,
  type IOrAlt,
  type IParserErrorMessageProvider,
  type IToken,
  LLkLookaheadStrategy,
  type ParserMethod,
  type TokenType,
  tokenMatcher,
} from 'chevrotain';
import type { Span } from '../types/error.ts';
import type { SyntaxFact } from './facts.ts';
import { spanOf, vocabulary } from './lexer.ts';
import { MAX_NESTING } from './limits.ts';
import { type Mismatch, mismatchError, nestingError } from './parse-error.ts';

/** The statement being read. */
export interface Input {
  readonly text: string;
  readonly tokens: IToken[];
  readonly comments: readonly IToken[];
  readonly report: (fact: SyntaxFact) => void;
  /** How many subqueries Hive would have made of the set operations so far. */
  unionAliases?: number;
}

/** A piece of the grammar, bound to the parser. */
export interface Reader<T> {
  readonly read: () => T;
  /** Decides whether it applies, where its first token is not enough. */
  readonly gate?: () => boolean;
}

export interface Bindable<T> {
  bind(parser: Parser): Reader<T>;
}

/** Works out each decision when it is first met, so that the first statement does not pay for the whole grammar. */
class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(
    options: Parameters<ILookaheadStrategy['buildLookaheadForAlternation']>[0],
  ): (alternatives?: IOrAlt<unknown>[]) => number | undefined {
    return deferred(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(
    options: Parameters<ILookaheadStrategy['buildLookaheadForOptional']>[0],
  ): () => boolean {
    return deferred<void, boolean>(() => super.buildLookaheadForOptional(options));
  }
}

function deferred<A, R>(build: () => (argument: A) => R): (argument: A) => R {
  let built: ((argument: A) => R) | undefined;
  return function (this: unknown, argument) {
    return (built ??= build()).call(this, argument);
  };
}

/** Remembers the furthest token that did not fit, and all that would have fitted there. */
class Mismatches implements IParserErrorMessageProvider {
  furthest?: Mismatch;

  add(token: IToken, expected: readonly TokenType[], rule?: string): string {
    const offset = (at: IToken): number => (at.tokenType === EOF ? Infinity : at.startOffset);
    const known = this.furthest;
    if (!known || offset(token) > offset(known.token)) this.furthest = { token, expected, rule };
    else if (offset(token) === offset(known.token)) {
      this.furthest = { token, expected: [...known.expected, ...expected], rule: rule ?? known.rule };
    }
    return '';
  }

  buildMismatchTokenMessage(found: { expected: TokenType; actual: IToken; ruleName: string }): string {
    return this.add(found.actual, [found.expected], found.ruleName);
  }

  buildNoViableAltMessage(found: {
    expectedPathsPerAlt: TokenType[][][];
    actual: IToken[];
    ruleName: string;
  }): string {
    return this.add(found.actual[0]!, found.expectedPathsPerAlt.flat(2), found.ruleName);
  }

  buildEarlyExitMessage(found: {
    expectedIterationPaths: TokenType[][];
    actual: IToken[];
    ruleName: string;
  }): string {
    return this.add(found.actual[0]!, found.expectedIterationPaths.flat(), found.ruleName);
  }

  buildNotAllInputParsedMessage({ firstRedundant }: { firstRedundant: IToken }): string {
    return this.add(firstRedundant, [EOF]);
  }
}

/**
 * Chevrotain's parser, with its rules taken from the productions in `grammar/`. It numbers each use of
 * Chevrotain's methods, and keeps actions out of the phase in which Chevrotain records the grammar.
 */
export class Parser<Result = unknown> extends EmbeddedActionsParser {
  current!: Input;
  protected readonly mismatches: Mismatches;
  private readonly methods = new Map<string, ParserMethod<[], unknown>>();
  private readonly start: ParserMethod<[], Result>;
  protected uses = 0;
  private nesting = 0;

  /** Validating the grammar takes long, so only its test asks for it. */
  constructor(root: Bindable<Result>, { validate = false } = {}) {
    const mismatches = new Mismatches();
    super(vocabulary, {
      maxLookahead: 1,
      lookaheadStrategy: new LazyLookahead({ maxLookahead: 1 }),
      skipValidations: !validate,
      errorMessageProvider: mismatches,
    });
    this.mismatches = mismatches;
    this.start = this.define('input text', () => root);
    this.performSelfAnalysis();
  }

  parse(input: Input): Result {
    this.current = input;
    this.input = input.tokens;
    this.nesting = 0;
    this.mismatches.furthest = undefined;
    const result = this.start();
    if (this.errors.length > 0) throw mismatchError(this.mismatches.furthest!, input);
    return result;
  }

  /** The token `distance` ahead: 1 is the next, and 0 the last one read. */
  peek(distance: number): IToken {
    return this.LA(distance);
  }

  sees(distance: number, type: TokenType): boolean {
    return tokenMatcher(this.LA(distance), type);
  }

  /** Whether all of a phrase comes next. A phrase that breaks off is likely where the mistake is. */
  seesPhrase(types: readonly TokenType[]): boolean {
    const wrong = types.findIndex((type, at) => !this.sees(at + 1, type));
    if (wrong > 0) this.mismatches.add(this.LA(wrong + 1), [types[wrong]!]);
    return wrong < 0;
  }

  spanFrom(first: IToken): Span {
    return { start: first.startOffset, end: spanOf(this.LA(0)).end };
  }

  token(type: TokenType): () => IToken {
    const use = this.uses++;
    return () => this.consume(use, type);
  }

  maybe<T>({ read, gate }: Reader<T>): () => T | undefined {
    const [use, definition] = [this.uses++, { DEF: read, GATE: gate }];
    return () => this.option(use, definition);
  }

  repeatedly({ read, gate }: Reader<unknown>): () => void {
    const [use, definition] = [this.uses++, { DEF: read, GATE: gate }];
    return () => this.many(use, definition);
  }

  either<T>(readers: readonly Reader<T>[]): () => T {
    const use = this.uses++;
    const alternatives = readers.map(({ read, gate }) => (gate ? { ALT: read, GATE: gate } : { ALT: read }));
    return () => this.or(use, alternatives);
  }

  invoke<T>(name: string, body: () => Bindable<T>): () => T {
    const use = this.uses++;
    const method = (this.methods.get(name) as ParserMethod<[], T> | undefined) ?? this.define(name, body);
    return () => this.subrule(use, method);
  }

  nested<T>(read: () => T): () => T {
    return () => {
      if (++this.nesting > MAX_NESTING) throw nestingError(this.current.text, spanOf(this.LA(0)));
      const result = read();
      this.nesting--;
      return result;
    };
  }

  private define<T>(name: string, body: () => Bindable<T>): ParserMethod<[], T> {
    // The rule is registered before its body is bound, since the body may lead back to it.
    const method = this.RULE(name, (): T => read());
    this.methods.set(name, method);
    const outerUses = this.uses;
    this.uses = 0;
    const { read } = body().bind(this);
    this.uses = outerUses;
    return method;
  }
}

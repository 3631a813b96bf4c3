import type { IToken, TokenType } from 'chevrotain';
import { tokenFor } from './lexer.ts';
import type { Input, Parser, Reader } from './parser.ts';
import type { Spanned } from './tree/name.ts';

/** A piece of the grammar that reads a `T`. */
export class Production<T> {
  readonly bind: (parser: Parser) => Reader<T>;

  constructor(bind: (parser: Parser) => Reader<T>) {
    this.bind = bind;
  }

  /** An embedded action. */
  map<U>(action: (value: T, input: Input) => U): Production<U> {
    return new Production((parser) => {
      const { read, gate } = this.bind(parser);
      return {
        gate,
        read: () => {
          const value = read();
          return parser.RECORDING_PHASE ? (undefined as U) : action(value, parser.current);
        },
      };
    });
  }

  /** Applies only where the tokens ahead pass the test. */
  when(test: (parser: Parser) => boolean): Production<T> {
    return new Production((parser) => ({ read: this.bind(parser).read, gate: () => test(parser) }));
  }

  /** Counts towards the limit on nesting. Every cycle in the grammar passes through one of these. */
  nested(): Production<T> {
    return new Production((parser) => {
      const { read, gate } = this.bind(parser);
      return { read: parser.nested(read), gate };
    });
  }
}

/** A string stands for a phrase of keywords and symbols, such as `'IF NOT EXISTS'`. */
type Term = string | Production<unknown>;
type ValueOf<T> = T extends Production<infer Value> ? Value : undefined;

function productionOf<T extends Term>(term: T): Production<ValueOf<T>> {
  return (typeof term === 'string' ? phrase(term) : term) as Production<ValueOf<T>>;
}

export function token(type: TokenType): Production<IToken> {
  return new Production((parser) => ({ read: parser.token(type) }));
}

/** As an option or an alternative, it applies only where all its words come next. */
function phrase(spelling: string): Production<undefined> {
  return new Production((parser) => {
    const types = spelling.split(' ').map(tokenFor);
    const reads = types.map((type) => parser.token(type));
    return {
      read: () => {
        for (const read of reads) read();
        return undefined;
      },
      gate: types.length > 1 ? () => parser.seesPhrase(types) : undefined,
    };
  });
}

/** A rule of Chevrotain's. Errors quote its name, and its body may refer to rules that are defined later. */
export function rule<T>(name: string, body: () => Production<T>): Production<T> {
  return new Production((parser) => ({ read: parser.invoke(name, body) }));
}

/** The first alternative that applies. */
export function choice<Terms extends readonly Term[]>(...terms: Terms): Production<ValueOf<Terms[number]>> {
  return new Production((parser) => ({
    read: parser.either(terms.map((term: Terms[number]) => productionOf(term).bind(parser))),
  }));
}

/** One of several phrases, each standing for a value. */
export function oneOf<const Values extends Record<string, unknown>>(
  values: Values,
): Production<Values[keyof Values]> {
  const alternatives = Object.entries(values).map(([words, value]) =>
    phrase(words).map(() => value as Values[keyof Values]),
  );
  return alternatives.length === 1 ? alternatives[0]! : choice(...alternatives);
}

export function optional<T extends Term>(term: T): Production<ValueOf<T> | undefined> {
  return new Production((parser) => ({ read: parser.maybe(productionOf(term).bind(parser)) }));
}

export function withDefault<T, const Default>(
  production: Production<T>,
  value: Default,
): Production<T | Default> {
  return optional(production).map((found) => found ?? value);
}

/** Whether it is there. */
export function flag(term: Term): Production<boolean> {
  return withDefault(
    productionOf(term).map(() => true),
    false,
  );
}

/** Any number of them, none included. */
export function many<T>(production: Production<T>): Production<T[]> {
  return new Production((parser) => {
    const { read, gate } = production.bind(parser);
    let items: T[] = [];
    const readAll = parser.repeatedly({
      gate,
      read: () => {
        // `read` may re-enter this production and replace `items`, so the list is saved and restored.
        const own = items;
        own.push(read());
        items = own;
      },
    });
    return {
      read: () => {
        items = [];
        readAll();
        return items;
      },
    };
  });
}

/** The value that follows some words. */
export function after<T>(lead: Term, production: Production<T>): Production<T> {
  return new Production((parser) => {
    const [first, { read }] = [productionOf(lead).bind(parser), production.bind(parser)];
    return {
      gate: first.gate,
      read: () => {
        first.read();
        return read();
      },
    };
  });
}

/** An optional value that its words announce. */
export function clause<T>(lead: Term, production: Production<T>): Production<T | undefined> {
  return optional(after(lead, production));
}

export function between<T>(open: string, production: Production<T>, close: string): Production<T> {
  return new Production((parser) => {
    const [{ read, gate }, end] = [after(open, production).bind(parser), phrase(close).bind(parser)];
    return {
      gate,
      read: () => {
        const value = read();
        end.read();
        return value;
      },
    };
  });
}

export function parenthesized<T>(production: Production<T>): Production<T> {
  return between('(', production, ')');
}

export function oneOrMore<T>(first: Production<T>, further = first): Production<T[]> {
  return new Production((parser) => {
    const [{ read, gate }, others] = [first.bind(parser), many(further).bind(parser)];
    return {
      gate,
      read: () => {
        const head = read();
        const items = others.read();
        items.unshift(head);
        return items;
      },
    };
  });
}

/**
 * Any number of `open`, then `inner`, then a `close` for each `open`. What nests only on its left side is read this
 * way without recursion.
 */
export function balanced<Open, Inner, Close>(
  open: Production<Open>,
  inner: Production<Inner>,
  close: Production<Close>,
): Production<{ opens: Open[]; inner: Inner; closes: Close[] }> {
  return new Production((parser) => {
    let owed = 0;
    const counted = new Production(() => {
      const { read } = close.bind(parser);
      return {
        gate: () => owed > 1,
        read: () => {
          // `read` may re-enter this production and change `owed`, so the count is saved and restored.
          const own = owed;
          const value = read();
          owed = own - 1;
          return value;
        },
      };
    });
    const [starts, middle] = [oneOrMore(open).bind(parser), inner.bind(parser)];
    const [ends, last] = [many(counted).bind(parser), close.bind(parser)];
    return {
      gate: starts.gate,
      read: () => {
        const [opens, value] = [starts.read(), middle.read()];
        owed = opens.length;
        return { opens, inner: value, closes: [...ends.read(), last.read()] };
      },
    };
  });
}

/** One or more, with commas between them. */
export function list<T>(production: Production<T>): Production<T[]> {
  return oneOrMore(production, after(',', production));
}

/** Words to pass over, `{ field: production }`, or a production whose own fields are taken in. */
type Part = string | Production<object | undefined> | Readonly<Record<string, Production<unknown>>>;

type FieldsOf<P> = P extends string | Production<undefined>
  ? unknown
  : P extends Production<infer Value>
    ? undefined extends Value
      ? Partial<NonNullable<Value>>
      : Value
    : { [Key in keyof P]: ValueOf<P[Key]> };

type Fields<Parts> = Parts extends readonly [infer First, ...infer Others]
  ? FieldsOf<First> & Fields<Others>
  : Spanned;

/** The parts in order, as one object with their fields and its span. */
export function sequence<Parts extends readonly Part[]>(...parts: Parts): Production<Fields<Parts>> {
  return new Production((parser) => {
    const steps = parts.flatMap((part): (Reader<unknown> & { field?: string })[] =>
      typeof part === 'string' || part instanceof Production
        ? [productionOf(part).bind(parser)]
        : Object.entries(part).map(([field, production]) => ({ field, ...production.bind(parser) })),
    );
    return {
      gate: steps[0]!.gate,
      read: () => {
        const first = parser.peek(1);
        const fields: Record<string, unknown> = {};
        for (const { field, read } of steps) {
          const value = read();
          if (value === undefined) continue;
          if (field) fields[field] = value;
          else Object.assign(fields, value);
        }
        fields.span = parser.spanFrom(first);
        return fields as unknown as Fields<Parts>;
      },
    };
  });
}

/** A `sequence` that is a node of the given kind. */
export function node<const Kind extends string, Parts extends readonly Part[]>(
  kind: Kind,
  ...parts: Parts
): Production<{ kind: Kind } & Fields<Parts>> {
  return sequence(...parts).map((fields) => Object.assign({ kind }, fields));
}

import type { Parser } from './parser.ts';
import { Production } from './production.ts';

const targetsByParser = new WeakMap<Parser, ReadonlyMap<Production<unknown>, Production<unknown>>>();

/** Stands for a production that is defined in a file above this one. `linked` says which. */
export function forward<T>(): Production<T> {
  const reference: Production<T> = new Production((parser) =>
    (targetsByParser.get(parser)!.get(reference) as Production<T>).bind(parser),
  );
  return reference;
}

type Link = readonly [reference: Production<unknown>, target: Production<unknown>];

export function link<T>(reference: Production<T>, target: Production<NoInfer<T>>): Link {
  return [reference, target];
}

/** The root of a grammar, with its forward references resolved. */
export function linked<T>(root: Production<T>, links: readonly Link[]): Production<T> {
  return new Production((parser) => {
    targetsByParser.set(parser, new Map(links));
    return root.bind(parser);
  });
}

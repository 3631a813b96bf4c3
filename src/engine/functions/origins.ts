// Code cannot be sent to another thread, but how it was made can: the other thread binds the same function again.
import type { Argument, CallContext, Signature } from './definition.ts';
import { findFunction } from './registry.ts';

/** All that a built-in function's `bind` was told. */
interface Binding {
  readonly name: string;
  readonly args: readonly Argument[];
  /** What it read of its context, and the settings that it asked for. */
  readonly facts: Map<PropertyKey, unknown>;
  readonly settings: Map<string, string | undefined>;
}

export interface Origin {
  readonly binding: Binding;
  /** A property of what `bind` gave. */
  readonly part: string;
}

interface Bindable<Bound> {
  readonly name: string;
  readonly bind: (args: readonly Argument[], context: CallContext) => Bound;
}

const origins = new WeakMap<object, Origin>();

/** The bodies and the fold of a bound function, by their properties. */
function codeOf(bound: Signature): Map<string, object> {
  const parts = Object.entries({ ...bound, conversion: bound.conversion?.body });
  return new Map(
    parts.filter(([part, code]) => typeof code === 'function' || part === 'fold') as [string, object][],
  );
}

/** Binds a function. If it is built in, and takes only plain facts from its context, its code gets an origin. */
export function bindWithOrigin<Bound extends Signature>(
  definition: Bindable<Bound>,
  args: readonly Argument[],
  context: CallContext,
): Bound {
  const { name } = definition;
  if (findFunction(name) !== (definition as object)) return definition.bind(args, context);
  const binding: Binding = { name, args, facts: new Map(), settings: new Map() };
  let isPlain = true;
  const setting = (key: string): string | undefined =>
    binding.settings.set(key, context.setting(key)).get(key);
  const get = (_: unknown, key: PropertyKey): unknown => {
    if (key === 'setting') return setting;
    const fact = context[key as keyof CallContext];
    if (Object(fact) === fact) isPlain = false;
    else binding.facts.set(key, fact);
    return fact;
  };
  const bound = definition.bind(args, new Proxy<CallContext>(context, { get }));
  if (isPlain) for (const [part, code] of codeOf(bound)) origins.set(code, { binding, part });
  return bound;
}

/** For a body or a fold. Those of users' functions, and those that the engine makes for itself, have none. */
export function originOf(code: object): Origin | undefined {
  return origins.get(code);
}

function recalled<Key, Known>(known: ReadonlyMap<Key, Known>, key: Key): Known {
  if (!known.has(key)) throw new Error(`Only the engine's thread knows ${String(key)}`);
  return known.get(key)!;
}

function bindAgain({ name, args, facts, settings }: Binding): Signature {
  const setting = (key: string): string | undefined => recalled(settings, key);
  const context = new Proxy({}, { get: (_, key) => (key === 'setting' ? setting : recalled(facts, key)) });
  return findFunction(name)!.bind(args, context as CallContext);
}

/** Gives the function that makes the code of an origin again. */
export function rebinder(): (origin: Origin) => object {
  const made = new Map<Binding, Map<string, object>>();
  return ({ binding, part }) => {
    if (!made.has(binding)) made.set(binding, codeOf(bindAgain(binding)));
    return made.get(binding)!.get(part)!;
  };
}

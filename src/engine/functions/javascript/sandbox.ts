import variant from '@jitl/quickjs-singlefile-browser-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';

const CALL_SECONDS = 2;
const MEMORY_MEGABYTES = 128;
const PAGES_IN_MEGABYTE = 16;
/** Low enough that QuickJS notices endless recursion before the host's own stack runs out. */
const STACK_BYTES = 160 * 1024;

/** A value that enters or leaves the sandbox: a number as it is, and anything else as JSON. */
export type Message = number | string;

export interface Program {
  /** Names that JavaScript accepts. */
  readonly parameters: readonly string[];
  readonly body: string;
}

/** The user's code could not be read, threw, or went past a limit. */
export class ScriptError extends Error {}

interface Instance {
  readonly context: QuickJSContext;
  readonly entry: QuickJSHandle;
}

/** The body is an argument of the guest's own `Function`, so that its lines are counted from a known place. */
function entryPoint({ parameters, body }: Program): string {
  const slots = parameters.map((_, i) => `a${i}`);
  const read = slots.map((slot) => `typeof ${slot} === 'number' ? ${slot} : parse(${slot})`);
  return `((run, { parse, stringify }) => (${slots.join()}) => {
    const result = run(${read.join()});
    if (typeof result === 'number') return result;
    return stringify(typeof result === 'bigint' ? String(result) : result) ?? 'null';
  })(Function(...${JSON.stringify([...parameters, body])}), JSON)`;
}

/** Reads a result from the sandbox. It tries a number first, since asking for a handle's type is slow. */
function messageIn(context: QuickJSContext, handle: QuickJSHandle): Message {
  const number = context.getNumber(handle);
  if (!Number.isNaN(number)) return number;
  const text = context.getString(handle);
  return text === 'NaN' ? number : text;
}

/** `Function` puts two lines of its own before the body. */
function describeThrown(thrown: unknown): string {
  if (typeof thrown !== 'object' || thrown === null || !('message' in thrown)) return JSON.stringify(thrown);
  const { name, message, stack } = thrown as Partial<Error>;
  const line = /<input>:(\d+)/.exec(stack ?? '')?.[1];
  return `${name ?? 'Error'}: ${message}${line ? ` (line ${Math.max(1, Number(line) - 2)})` : ''}`;
}

/**
 * QuickJS in a WebAssembly memory of its own. Nothing of the host is handed in, so code there has the language
 * and no page, storage, network or timer. Each program has its own globals.
 */
export class Sandbox {
  /** The sandbox has hit a limit, after which its memory cannot be trusted. */
  isSpent = false;
  readonly #module: QuickJSWASMModule;
  readonly #instances = new Map<Program, Instance>();
  /** When the running call times out. It is set at the first interrupt, so that short calls never read the clock. */
  #deadline?: number;

  private constructor(module: QuickJSWASMModule) {
    this.#module = module;
  }

  static async open(): Promise<Sandbox> {
    // QuickJS cannot count its own allocations under Emscripten, so the memory itself is the limit.
    const wasmMemory = new WebAssembly.Memory({
      initial: 16 * PAGES_IN_MEGABYTE,
      maximum: MEMORY_MEGABYTES * PAGES_IN_MEGABYTE,
    });
    return new Sandbox(await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory })));
  }

  /** Reads the program without running it. QuickJS's `Function` would run what follows a stray `})` in the body. */
  compile({ parameters, body }: Program): void {
    const source = `(function (${parameters.join()}\n) {\n${body}\n})`;
    this.#guarded(() => {
      const context = this.#newContext();
      const outcome = context.evalCode(source, '<input>', { type: 'global', compileOnly: true });
      if (outcome.error) throw this.#abandon(context, outcome.error);
      outcome.value.dispose();
      context.dispose();
    });
  }

  call(program: Program, args: readonly Message[]): Message {
    return this.#guarded(() => {
      const { context, entry } = this.#instanceOf(program);
      const handles = args.map((argument) =>
        typeof argument === 'number' ? context.newNumber(argument) : context.newString(argument),
      );
      const outcome = context.callFunction(entry, context.undefined, handles);
      for (const handle of handles) handle.dispose();
      if (outcome.error) throw this.#failure(context, outcome.error);
      const result = messageIn(context, outcome.value);
      outcome.value.dispose();
      return result;
    });
  }

  /** Forgets whatever the programs have kept in their globals. */
  clear(): void {
    for (const { context, entry } of this.#instances.values()) {
      entry.dispose();
      context.dispose();
    }
    this.#instances.clear();
  }

  #instanceOf(program: Program): Instance {
    const known = this.#instances.get(program);
    if (known) return known;
    const context = this.#newContext();
    const outcome = context.evalCode(entryPoint(program), 'entry', { type: 'global' });
    if (outcome.error) throw this.#abandon(context, outcome.error);
    const instance = { context, entry: outcome.value };
    this.#instances.set(program, instance);
    return instance;
  }

  #newContext(): QuickJSContext {
    const context = this.#module.newContext();
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(
      () => Date.now() > (this.#deadline ??= Date.now() + CALL_SECONDS * 1000),
    );
    return context;
  }

  #abandon(context: QuickJSContext, error: QuickJSHandle): ScriptError {
    const failure = this.#failure(context, error);
    if (!this.isSpent) context.dispose();
    return failure;
  }

  #failure(context: QuickJSContext, error: QuickJSHandle): ScriptError {
    if (Date.now() > (this.#deadline ?? Infinity))
      return this.#spend(`it ran for more than ${CALL_SECONDS} seconds on one row`);
    const thrown = error.consume((handle) => describeThrown(context.dump(handle)));
    // With no room left even for an error, QuickJS throws null.
    return /^(?:null$|""$|InternalError: out of memory)/.test(thrown)
      ? this.#spend(`it needs more than ${MEMORY_MEGABYTES} MB of memory`)
      : new ScriptError(thrown);
  }

  #guarded<T>(work: () => T): T {
    this.#deadline = undefined;
    try {
      return work();
    } catch (error) {
      throw error instanceof ScriptError ? error : this.#spend(String(error));
    }
  }

  #spend(reason: string): ScriptError {
    this.isSpent = true;
    return new ScriptError(reason);
  }
}

export type Lifetime = 'row' | 'kernel';

const calleeNumbers = new Map<string, number>();

/** The text of a kernel, and the values that it will be handed. */
export class Source {
  readonly constants: unknown[] = [];
  readonly #prologue: string[] = [];
  readonly #lines: string[] = [];
  #names = 0;

  get text(): string {
    return [...this.#prologue, ...this.#lines].join('\n');
  }

  freshName(prefix = 't'): string {
    return `${prefix}${this.#names++}`;
  }

  line(code: string): void {
    this.#lines.push(code);
  }

  /** A line that runs once, before all others. */
  prepare(code: string): void {
    this.#prologue.push(code);
  }

  /** Names the value of some code, so that it is computed once. */
  define(code: string): string {
    const name = this.freshName();
    this.line(`const ${name} = ${code};`);
    return name;
  }

  /** A variable that starts afresh for each row, or that keeps its value for the whole run of the kernel. */
  variable(initial: string, lifetime: Lifetime = 'row'): string {
    const name = this.freshName();
    (lifetime === 'row' ? this.#lines : this.#prologue).push(`let ${name} = ${initial};`);
    return name;
  }

  /** Names a value that reaches the kernel as an argument. */
  constant(value: unknown, prefix = 'k'): string {
    const name = this.freshName(prefix);
    // The plus sign lets a number be unboxed once, and not for each row.
    const sign = typeof value === 'number' ? '+' : '';
    this.prepare(`const ${name} = ${sign}constants[${this.constants.push(value) - 1}];`);
    return name;
  }

  /**
   * A function for a path that is seldom taken. It is fetched only there: V8 leaves a path out of its machine code
   * when a load on it has never run, but not when a call has not, and a call anywhere in a loop slows all of it.
   */
  rareCallee(callee: unknown): string {
    return `constants[${this.constants.push(callee) - 1}]`;
  }

  /**
   * A constant that is a function. Functions with different labels get different source, so that each call site
   * sees one function and the JavaScript engine can inline it.
   */
  callee(label: string, callee: unknown): string {
    if (!calleeNumbers.has(label)) calleeNumbers.set(label, calleeNumbers.size);
    return this.constant(callee, `f${calleeNumbers.get(label)}_`);
  }
}

import { fail } from '../system/failure.ts';

export interface Variable {
  /** An array is a map from keys, which for an indexed array are numbers written out. Absent if only declared. */
  value?: string | Map<string, string>;
  /** The letters of `declare`: a, A, i, l, n, r, u and x. */
  flags: string;
  /** One more than the highest key of an indexed array. */
  end?: number;
}

export type Scope = Map<string, Variable>;

/** The global variables, and the locals of each function that is running. */
export class Variables {
  readonly scopes: Scope[];

  constructor(scopes: Scope[]) {
    this.scopes = scopes;
  }

  static of(environment: Iterable<readonly [string, string]>): Variables {
    return new Variables([
      new Map(Array.from(environment, ([name, value]) => [name, { value, flags: 'x' }])),
    ]);
  }

  copy(): Variables {
    const copied = (variable: Variable): Variable => ({
      ...variable,
      value: variable.value instanceof Map ? new Map(variable.value) : variable.value,
    });
    return new Variables(
      this.scopes.map((scope) => new Map(Array.from(scope, ([name, variable]) => [name, copied(variable)]))),
    );
  }

  /** Follows a `declare -n` to the variable that it names. */
  find(name: string): Variable | undefined {
    return this.#own(this.#target(name));
  }

  get(name: string): string | undefined {
    const value = this.find(name)?.value;
    return value instanceof Map ? value.get('0') : value;
  }

  /** The keys and values, in order. A plain variable has the one key 0. */
  entries(name: string): [key: string, value: string][] {
    const { value, flags = '' } = this.find(name) ?? {};
    if (!(value instanceof Map)) return value === undefined ? [] : [['0', value]];
    return flags.includes('A') ? [...value] : [...value].sort(([a], [b]) => Number(a) - Number(b));
  }

  /** The variable, made if need be, for a change. */
  writable(name: string): Variable {
    const target = this.#target(name);
    const variable = this.#own(target) ?? this.scopes[0]!.set(target, { flags: '' }).get(target)!;
    return variable.flags.includes('r') ? fail(`${name}: readonly variable`) : variable;
  }

  set(name: string, text: string, key?: string): void {
    const variable = this.writable(name);
    const value = variable.flags.includes('u')
      ? text.toUpperCase()
      : variable.flags.includes('l')
        ? text.toLowerCase()
        : text;
    if (key === undefined && !(variable.value instanceof Map)) return void (variable.value = value);
    if (!(variable.value instanceof Map)) variable.value = new Map(this.entries(name));
    variable.value.set(key ?? '0', value);
    if (!variable.flags.includes('A')) variable.end = Math.max(variable.end ?? 0, Number(key ?? 0) + 1);
  }

  setArray(name: string, values: readonly string[]): void {
    Object.assign(this.writable(name), {
      value: new Map(values.map((value, at) => [String(at), value])),
      end: values.length,
    });
  }

  /** The key that `name+=(...)` starts from. */
  end(name: string): number {
    const variable = this.find(name);
    return variable?.end ?? (typeof variable?.value === 'string' ? 1 : 0);
  }

  unset(name: string, key?: string): void {
    if (!this.find(name)) return;
    const variable = this.writable(name);
    if (key !== undefined && variable.value instanceof Map) {
      variable.value.delete(key);
      while (variable.end && !variable.value.has(String(variable.end - 1))) variable.end--;
    } else {
      const target = this.#target(name);
      const scope = this.scopes.findLast((candidate) => candidate.has(target))!;
      if (scope === this.scopes[0]) scope.delete(target);
      else scope.set(target, { flags: '' });
    }
  }

  names(): string[] {
    return [...new Set(this.scopes.flatMap((scope) => [...scope.keys()]))].sort();
  }

  exported(): Map<string, string> {
    const environment = new Map<string, string>();
    for (const scope of this.scopes)
      for (const [name, { value, flags }] of scope)
        if (typeof value === 'string' && (flags.includes('x') || environment.has(name)))
          environment.set(name, value);
    return environment;
  }

  #own(name: string): Variable | undefined {
    for (let at = this.scopes.length - 1; at >= 0; at--) {
      const variable = this.scopes[at]!.get(name);
      if (variable) return variable;
    }
    return undefined;
  }

  #target(name: string): string {
    const variable = this.#own(name);
    return variable?.flags.includes('n') && typeof variable.value === 'string' ? variable.value : name;
  }
}

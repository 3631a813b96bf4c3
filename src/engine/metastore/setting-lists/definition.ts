/** One definition feeds SET, SHOW CONF, completion and the manual. */
export interface SettingDefinition {
  readonly key: string;
  /** Older names of the same setting. */
  readonly aliases?: readonly string[];
  /** `size` is a number of bytes; a list names the values allowed. */
  readonly type: 'boolean' | 'integer' | 'size' | 'zone' | 'string' | readonly string[];
  readonly default: string;
  readonly description: string;
  /** Other values would change answers in a way that Skep cannot follow, so SET refuses them. */
  readonly isFixed?: boolean;
}

export function flag(
  key: string,
  value: boolean,
  description: string,
  aliases?: string[],
): SettingDefinition {
  return { key, aliases, type: 'boolean', default: String(value), description };
}

export function count(
  key: string,
  value: number,
  description: string,
  aliases?: string[],
): SettingDefinition {
  return { key, aliases, type: 'integer', default: String(value), description };
}

export function text(key: string, value: string, description: string, aliases?: string[]): SettingDefinition {
  return { key, aliases, type: 'string', default: value, description };
}

export function choice(
  key: string,
  values: [string, ...string[]],
  description: string,
  aliases?: string[],
): SettingDefinition {
  return { key, aliases, type: values, default: values[0], description };
}

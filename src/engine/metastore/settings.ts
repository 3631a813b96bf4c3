import { HiveError } from '../types/error.ts';
import { zoneIdOf } from '../types/time-zone.ts';
import { findSetting, type SettingDefinition, TIME_ZONE } from './setting-definitions.ts';

const SIZE = /^(\d+)\s*(?:([kmgt])b?|b|bytes)?$/i;

/** The values that SET has given, over the defaults. Immutable. */
export class Settings {
  /** Under each setting's own key, never an alias. */
  readonly changed: ReadonlyMap<string, string>;

  constructor(changed: ReadonlyMap<string, string> = new Map()) {
    this.changed = changed;
  }

  get(key: string): string | undefined {
    const definition = findSetting(key);
    return this.changed.get(definition?.key ?? key) ?? definition?.default;
  }

  /** For a setting that has a definition, and so always a value. */
  text(key: string): string {
    return this.get(key)!;
  }

  isOn(key: string): boolean {
    return this.get(key)?.toLowerCase() === 'true';
  }

  /** For a whole number or a size. */
  number(key: string): number {
    const [, digits, unit] = SIZE.exec(this.text(key)) ?? [];
    return unit
      ? Number(digits) * 1024 ** ('kmgt'.indexOf(unit.toLowerCase()) + 1)
      : parseInt(this.text(key));
  }

  /** `local` is the zone that LOCAL stands for. */
  timeZone(local: string): string {
    const chosen = this.changed.get(TIME_ZONE);
    return (chosen && zoneIdOf(chosen)) || local;
  }

  with(key: string, value: string): Settings {
    const definition = findSetting(key);
    const expected = definition && expectation(definition, value);
    if (expected) throw new HiveError(`'SET ${key}=${value}' FAILED because ${key} expects ${expected}.`);
    if (definition?.isFixed && value.toLowerCase() !== definition.default.toLowerCase()) {
      throw new HiveError(`'SET ${key}=${value}' FAILED because Skep cannot follow that value of ${key}.`, {
        explanation: `In Hive it changes the answers. ${definition.description} Leave this SET out to go on with the default.`,
      });
    }
    return new Settings(new Map(this.changed).set(definition?.key ?? key, value));
  }

  without(key: string): Settings {
    const changed = new Map(this.changed);
    changed.delete(findSetting(key)?.key ?? key);
    return new Settings(changed);
  }
}

/** What the setting wants, if this value is not that. */
function expectation({ type }: SettingDefinition, value: string): string | undefined {
  switch (type) {
    case 'string':
    case 'boolean':
      return undefined;
    case 'integer':
      return /^[-+]?\d+$/.test(value) ? undefined : 'INT type value';
    case 'zone':
      return /^(?:local)?$/i.test(value) || zoneIdOf(value)
        ? undefined
        : 'a time zone: a region such as America/Los_Angeles, an offset such as GMT-8 or +05:30, UTC or LOCAL';
    case 'size':
      return SIZE.test(value) ? undefined : 'LONG type value';
    default:
      return type.some((allowed) => allowed.toLowerCase() === value.toLowerCase())
        ? undefined
        : `one of [${type.join(', ')}]`;
  }
}

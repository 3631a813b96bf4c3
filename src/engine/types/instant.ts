import { dateOf } from './calendar.ts';
import { addMoments, momentOf, nanosOf, SECONDS_PER_DAY, secondsOf } from './moment.ts';
import { printTimestamp } from './print-time.ts';
import { findTimeZone, instantOf, type TimeZone, UTC, wallTimeOf, zoneIdOf } from './time-zone.ts';
import { type Field, type HiveType, type InstantType, isInstant, isPrimitive, partsOf } from './type.ts';
import type { Moment } from './value.ts';

// TIMESTAMP WITH LOCAL TIME ZONE: an instant, which is shown in the session's zone.

export function zoneOf({ zone = UTC }: InstantType): TimeZone {
  return findTimeZone(zone);
}

/** The type, with every instant in it shown in `zone`. The same object if it holds none. */
export function inZone(type: HiveType, zone: string | undefined): HiveType {
  if (isInstant(type)) return zone === undefined ? { kind: type.kind } : { kind: type.kind, zone };
  if (isPrimitive(type) || !holdsInstant(type)) return type;
  switch (type.kind) {
    case 'array':
      return { ...type, element: inZone(type.element, zone) };
    case 'map':
      return { ...type, key: inZone(type.key, zone), value: inZone(type.value, zone) };
    case 'struct':
      return { ...type, fields: fieldsInZone(type.fields, zone) };
    case 'uniontype':
      return { ...type, members: type.members.map((member) => inZone(member, zone)) };
  }
}

export function fieldsInZone(fields: readonly Field[], zone: string | undefined): readonly Field[] {
  if (!fields.some(({ type }) => holdsInstant(type))) return fields;
  return fields.map((field) => ({ ...field, type: inZone(field.type, zone) }));
}

export function holdsInstant(type: HiveType): boolean {
  return isInstant(type) || partsOf(type).some(holdsInstant);
}

/** `2024-07-01 14:00:00.0 Europe/Rome` */
export function instantPrinterFor(type: InstantType): (instant: Moment) => string {
  const zone = zoneOf(type);
  return (instant) =>
    `${printTimestamp(wallTimeOf(instant, zone))}${nanosOf(instant) === 0 ? '.0' : ''} ${type.zone ?? UTC}`;
}

const INSTANT_TEXT =
  /^\s*(-?\d{4,6})-(\d\d?)-(\d\d?)(?:[ T](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?)? ?([A-Z+-]\S*)?\s*$/;

/** The abbreviations that Java reads as a region. */
const REGIONS = new Map(
  Object.entries({
    'America/New_York': ['EST', 'EDT'],
    'America/Chicago': ['CST', 'CDT'],
    'America/Denver': ['MST', 'MDT'],
    'America/Los_Angeles': ['PST', 'PDT'],
  }).flatMap(([region, names]) => names.map((name) => [name, region])),
);

/** Reads a date, then perhaps a time, then perhaps a zone. Unlike a TIMESTAMP's, no field rolls over. */
export function instantParserFor(type: InstantType): (text: string) => Moment | null {
  const own = zoneOf(type);
  return (text) => {
    const match = INSTANT_TEXT.exec(text);
    if (!match) return null;
    const field = (at: number): number => Number(match[at] ?? 0);
    const [year, month, day] = [field(1), field(2), field(3)];
    const date = dateOf(year, month, day);
    const isDate = month >= 1 && month <= 12 && day >= 1 && date < dateOf(year, month + 1, 1);
    if (!isDate || field(4) > 23 || field(5) > 59 || field(6) > 59) return null;
    const name = match[8] && (REGIONS.get(match[8]) ?? zoneIdOf(match[8]) ?? null);
    if (name === null) return null;
    const seconds = date * SECONDS_PER_DAY + field(4) * 3600 + field(5) * 60 + field(6);
    return instantOf(
      momentOf(seconds, Number((match[7] ?? '').padEnd(9, '0'))),
      name ? findTimeZone(name) : own,
    );
  };
}

/** Does to an instant what `change` does to the time on the clocks of the type's zone. */
export function onWallTime<Rest extends unknown[]>(
  type: InstantType,
  change: (wall: Moment, ...rest: Rest) => Moment,
): (instant: Moment, ...rest: Rest) => Moment {
  const zone = zoneOf(type);
  return (instant, ...rest) => {
    const offset = zone.offsetAt(secondsOf(instant));
    const wall = change(addMoments(instant, momentOf(offset, 0)), ...rest);
    // Within an hour that the clocks repeat, the result stays on the same side of the change.
    const sameOffset = addMoments(wall, momentOf(-offset, 0));
    return zone.offsetAt(secondsOf(sameOffset)) === offset ? sameOffset : instantOf(wall, zone);
  };
}

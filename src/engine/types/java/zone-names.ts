import { memoized } from '../memoized.ts';
import { offsetAtWallTime, printOffset } from '../time-zone.ts';
import { legacyZone, standardOffsetAt } from './legacy-zone.ts';
import type { NamedZone, ZoneNames } from './time-pattern.ts';
import { ZONE_NAME_TABLE } from './zone-name-table.ts';

interface Naming {
  /** Long and short in winter, then long and short in summer. */
  readonly names: readonly string[];
  readonly zones: readonly string[];
}

const NAMINGS = ZONE_NAME_TABLE.split('\n').map((line): Naming => {
  const fields = line.split('|');
  return { names: fields.slice(0, 4), zones: fields[4]!.split(' ') };
});
const NAMING_OF_ZONE = new Map(NAMINGS.flatMap((naming) => naming.zones.map((zone) => [zone, naming])));

/** Java takes a summer name for an hour ahead only in a zone that still changes its clocks. */
function savingOf(name: string): number {
  const zone = legacyZone(name);
  const [january, july] = [Date.UTC(2036, 0), Date.UTC(2036, 6)].map((time) => zone.offsetAt(time / 1000));
  return Math.abs(july! - january!);
}

function namedZone({ names }: Naming, index: number, id: string): NamedZone {
  const isSummer = index >= 2;
  // A name that serves all year says nothing of daylight saving.
  const servesAllYear = !isSummer && names[index] === names[index + 2];
  let saving: number | undefined;
  return {
    length: names[index]!.length,
    offsetAt(wall) {
      const zone = legacyZone(id);
      const offset = offsetAtWallTime(wall, zone, 'later');
      saving ??= isSummer ? savingOf(id) : 0;
      if (servesAllYear || (isSummer && saving === 0)) return offset;
      return standardOffsetAt(wall - offset, zone) + saving;
    },
  };
}

/** The names in Java's order of search, by their first two letters. The session's own zone comes first. */
const candidatesFor = memoized((own) => {
  const candidates = new Map<string, [name: string, zone: NamedZone][]>();
  const ownNaming = NAMING_OF_ZONE.get(own);
  for (const naming of ownNaming ? [ownNaming, ...NAMINGS] : NAMINGS) {
    for (const [index, written] of naming.names.entries()) {
      const name = written.toLowerCase();
      const alike = candidates.get(name.slice(0, 2)) ?? [];
      alike.push([name, namedZone(naming, index, naming === ownNaming ? own : naming.zones[0]!)]);
      candidates.set(name.slice(0, 2), alike);
    }
  }
  return candidates;
});

/** The names of zones that SimpleDateFormat writes and reads in English. */
export const zoneNames: ZoneNames = {
  nameOf(id, instant, isLong) {
    const zone = legacyZone(id);
    const offset = zone.offsetAt(instant);
    const isSummer = standardOffsetAt(instant, zone) < offset;
    return (
      NAMING_OF_ZONE.get(id)?.names[(isSummer ? 2 : 0) + (isLong ? 0 : 1)] ?? `GMT${printOffset(offset)}`
    );
  },
  read(text, at, own) {
    const rest = text.slice(at).toLowerCase();
    return candidatesFor(own)
      .get(rest.slice(0, 2))
      ?.find(([name]) => rest.startsWith(name))?.[1];
  },
};

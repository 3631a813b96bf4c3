import { driversCsv, timesheetCsv } from './drivers.ts';
import { Random } from './random.ts';
import { retailCsv } from './retail.ts';

const TOWNS = ['Ashby', 'Brindle', 'Corve', 'Dunmere'];
const TREES = ['Alder', 'Birch', 'Hazel', 'Larch', 'Maple', 'Rowan', 'Willow'];
const FLOWERS = ['borage', 'clover', 'heather', 'ivy', 'lime', 'rape', 'thyme'];

const twoDigits = (value: number): string => String(value).padStart(2, '0');
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
const lines = (rows: (string | number)[][], separator: string): string =>
  rows.map((row) => `${row.join(separator)}\n`).join('');

/** A library's members as a European spreadsheet saves them: a header, semicolons and day-first dates. */
function members(random: Random): string {
  const rows = upTo(random.between(55, 70)).map((id) => [
    id,
    random.pick(TOWNS),
    `${twoDigits(random.between(1, 28))}/${twoDigits(random.between(1, 12))}/${random.between(2019, 2023)}`,
    random.chance(0.2) ? '' : random.between(9, 84),
  ]);
  return lines([['member_id', 'town', 'joined', 'age'], ...rows], ';');
}

/** Quoted titles hold commas, and no two books are as long. */
function books(random: Random): string {
  const rows = upTo(30).map((id) => [
    id,
    `"${random.pick(TREES)}, ${random.pick(TREES)} and the Road to ${random.pick(TOWNS)}"`,
    30 * random.between(2, 45) + id,
  ]);
  return lines(rows, ',');
}

/** Some loans are to visitors, who have no member's id. */
function loans(random: Random): string {
  const rows = upTo(90).map((id) => [
    id,
    id % 15 === 0 ? '' : random.between(1, 55),
    random.between(1, 30),
    random.chance(0.7) ? 0 : random.between(1, 20),
  ]);
  return lines(rows, ',');
}

/** Twelve weather stations, on some days of three years. */
function readings(random: Random): string {
  const rows = [2021, 2022, 2023].flatMap((year) =>
    upTo(12).flatMap((month) =>
      upTo(12).map((station) => [
        station,
        `${year}-${twoDigits(month)}-${twoDigits(random.between(1, 28))}`,
        (10 - 9 * Math.cos(((month - 1) * Math.PI) / 6) + 8 * (random.fraction() - 0.5)).toFixed(1),
        random.chance(0.4) ? 0 : random.between(1, 30),
      ]),
    ),
  );
  return lines(rows, ',');
}

/** With a struct, an array and a map, whose items are separated by `|`. */
function hives(random: Random): string {
  const rows = upTo(18).map((id) => {
    const forage = FLOWERS.filter(() => random.chance(0.35));
    const counts = [
      `frames:${random.between(6, 22)}`,
      ...(random.chance(0.6) ? [`mites:${random.between(0, 40)}`] : []),
    ];
    return [
      id,
      `${TOWNS[id % TOWNS.length]}|${random.between(20, 400)}`,
      forage.join('|') || 'clover',
      counts.join('|'),
    ];
  });
  return lines(rows, '\t');
}

function harvests(random: Random): string {
  const rows = upTo(18).flatMap((hive) =>
    [5, 6, 7, 8, 9].map((month) => [hive, month, random.between(2, 19)]),
  );
  return lines(rows, ',');
}

function seeded(generate: (random: Random) => string): (seed: number) => string {
  return (seed) => generate(new Random(seed));
}

/** The files that a lab may ask for by name. Each seed gives other rows of the same kind. */
export const LAB_SAMPLES: ReadonlyMap<string, (seed: number) => string> = new Map([
  ['drivers', driversCsv],
  ['timesheet', timesheetCsv],
  ['retail', (seed) => [...retailCsv(4000, seed)].join('')],
  ['members', seeded(members)],
  ['books', seeded(books)],
  ['loans', seeded(loans)],
  ['readings', seeded(readings)],
  ['hives', seeded(hives)],
  ['harvests', seeded(harvests)],
]);

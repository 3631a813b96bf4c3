import { Random } from './random.ts';

/** Drivers go by call signs. */
const COLOURS = ['Amber', 'Cobalt', 'Copper', 'Indigo', 'Silver', 'Teal', 'Umber'];
const BIRDS = ['Curlew', 'Falcon', 'Heron', 'Kestrel', 'Osprey'];
const STREETS = ['Clover Rd.', 'Depot St.', 'Foundry Ave', 'Harbour Way', 'Linden St.', 'Quarry Rd.'];

const DRIVER_IDS = Array.from({ length: 34 }, (_, index) => 10 + index);
const WEEKS = Array.from({ length: 52 }, (_, index) => 1 + index);

/** As a spreadsheet saves it: a header, and CRLF line ends. */
const csv = (rows: (string | number)[][]): string => rows.map((row) => `${row.join(',')}\r\n`).join('');

export function driversCsv(seed = 1): string {
  const random = new Random(seed);
  return csv([
    ['driverId', 'name', 'ssn', 'location', 'certified', 'wage-plan'],
    ...DRIVER_IDS.map((id) => [
      id,
      `${COLOURS[id % COLOURS.length]} ${BIRDS[id % BIRDS.length]}`,
      // No real number starts with 9, or has 00 in the middle.
      `9${random.between(10, 99)}00${random.between(1000, 9999)}`,
      `${random.between(100, 999)} ${random.pick(STREETS)}`,
      random.chance(0.85) ? 'Y' : 'N',
      random.chance(0.7) ? 'miles' : 'hours',
    ]),
  ]);
}

export function timesheetCsv(seed = 1): string {
  const random = new Random(seed + 1);
  return csv([
    ['driverId', 'week', 'hours-logged', 'miles-logged'],
    ...DRIVER_IDS.flatMap((id) => {
      const usualHours = random.between(44, 60);
      return WEEKS.map((week) => {
        const hours = usualHours + random.between(-8, 8);
        return [id, week, hours, hours * random.between(46, 54) + random.between(0, 40)];
      });
    }),
  ]);
}

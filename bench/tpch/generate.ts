import { Random } from '../../src/samples/random.ts';
import type { RowSink } from '../data-files.ts';
import {
  COLOURS,
  COMMENT_WORDS,
  CONTAINER_WORDS,
  INSTRUCTIONS,
  MODES,
  NATIONS,
  PRIORITIES,
  REGIONS,
  SEGMENTS,
  TYPE_WORDS,
} from './vocabulary.ts';

const DAY = 86_400_000;
const FIRST_DAY = Date.UTC(1992, 0, 1);
const DATES = Array.from({ length: 2557 }, (_, day) =>
  new Date(FIRST_DAY + day * DAY).toISOString().slice(0, 10),
);
const TODAY = DATES.indexOf('1995-06-17');

const money = (cents: number) => (cents / 100).toFixed(2);
const numbered = (prefix: string, key: number) => `${prefix}#${String(key).padStart(9, '0')}`;
const retailPrice = (part: number) => 90_000 + (Math.floor(part / 10) % 20_001) + 100 * (part % 1000);

/** The eight tables, with the sizes, keys and distributions of the specification. The free text is our own. */
export function generateTpch(scale: number, write: RowSink) {
  const random = new Random(1992);
  const between = (low: number, high: number) => random.between(low, high);
  const oneOf = <T>(choices: readonly T[]) => random.pick(choices);
  const comment = (words: number) =>
    Array.from({ length: between(words / 2, words) }, () => oneOf(COMMENT_WORDS)).join(' ');
  const [suppliers, parts, customers, orders] = [1e4 * scale, 2e5 * scale, 1.5e5 * scale, 1.5e6 * scale];
  const supplierOf = (part: number, nth: number) =>
    ((part + nth * (Math.floor(suppliers / 4) + Math.floor((part - 1) / suppliers))) % suppliers) + 1;
  const contact = () => {
    const nation = between(0, 24);
    const phone = [nation + 10, between(100, 999), between(100, 999), between(1000, 9999)].join('-');
    return [
      random.fraction().toString(36).slice(2).repeat(2),
      nation,
      phone,
      money(between(-99_999, 999_999)),
    ];
  };

  REGIONS.forEach((name, key) => write('region', [key, name, comment(10)]));
  NATIONS.forEach(([name, region], key) => write('nation', [key, name, region, comment(10)]));
  for (let key = 1; key <= suppliers; key++) {
    const complaint = random.chance(0.0005) ? ' Customer has Complaints' : '';
    write('supplier', [key, numbered('Supplier', key), ...contact(), comment(10) + complaint]);
  }
  for (let key = 1; key <= customers; key++) {
    write('customer', [key, numbered('Customer', key), ...contact(), oneOf(SEGMENTS), comment(14)]);
  }
  for (let key = 1; key <= parts; key++) {
    const maker = between(1, 5);
    const name = Array.from({ length: 5 }, () => oneOf(COLOURS)).join(' ');
    const [type, container] = [TYPE_WORDS, CONTAINER_WORDS].map((words) => words.map(oneOf).join(' '));
    const brand = `Brand#${maker}${between(1, 5)}`;
    write('part', [
      key,
      name,
      `Manufacturer#${maker}`,
      brand,
      type!,
      between(1, 50),
      container!,
      money(retailPrice(key)),
      comment(2),
    ]);
    for (let nth = 0; nth < 4; nth++) {
      write('partsupp', [
        key,
        supplierOf(key, nth),
        between(1, 9999),
        money(between(100, 100_000)),
        comment(20),
      ]);
    }
  }

  const writeLine = (order: number, line: number, ordered: number) => {
    const [part, quantity, discount, tax] = [
      between(1, parts),
      between(1, 50),
      between(0, 10),
      between(0, 8),
    ];
    const price = quantity * retailPrice(part);
    const shipped = ordered + between(1, 121);
    const received = shipped + between(1, 30);
    const status = shipped > TODAY ? 'O' : 'F';
    const keys = [order, part, supplierOf(part, between(0, 3)), line];
    const amounts = [quantity, money(price), money(discount), money(tax)];
    const flags = [received > TODAY ? 'N' : oneOf(['R', 'A']), status];
    const dates = [shipped, ordered + between(30, 90), received].map((day) => DATES[day]!);
    write('lineitem', [
      ...keys,
      ...amounts,
      ...flags,
      ...dates,
      oneOf(INSTRUCTIONS),
      oneOf(MODES),
      comment(4),
    ]);
    return { status, charge: Math.round((price * (100 - discount) * (100 + tax)) / 10_000) };
  };
  for (let index = 0; index < orders; index++) {
    // Only 8 of every 32 order keys are used, and every third customer orders nothing.
    const key = (index >> 3) * 32 + (index & 7) + 1;
    const customer = 3 * between(0, customers / 3 - 1) + between(1, 2);
    const day = between(0, DATES.length - 152);
    const lines = Array.from({ length: between(1, 7) }, (_, line) => writeLine(key, line + 1, day));
    const status = lines.every((line) => line.status === lines[0]!.status) ? lines[0]!.status : 'P';
    const total = money(lines.reduce((sum, { charge }) => sum + charge, 0));
    const clerk = numbered('Clerk', between(1, 1000 * scale));
    write('orders', [key, customer, status, total, DATES[day]!, oneOf(PRIORITIES), clerk, 0, comment(8)]);
  }
}

import { Random } from '../../src/samples/random.ts';
import { NULL, type RowSink } from '../data-files.ts';
import { wordsFor } from '../values.ts';

const FIRST_DAY = Date.UTC(2020, 0, 1);
const DAYS = 5 * 365;
const REGIONS = ['north', 'south', 'east', 'west', 'centre'];
const SEGMENTS = ['student', 'family', 'business', 'senior'];
const MEDIA = ['mail', 'radio', 'web', 'poster'];
const REASONS = ['faulty', 'too late', 'wrong size', 'unwanted', 'cheaper elsewhere'];

/** A chain of shops with a web site: `rows` sales in shops, half as many on the web, their returns, stock, and six dimensions. */
export function generateStar(rows: number, write: RowSink) {
  const random = new Random(17);
  const words = wordsFor(3000, random);
  const [products, customers, towns, shops, offers] = [rows / 40, rows / 15, 600, 40, 200].map(
    Math.round,
  ) as number[];
  const each = (count: number, name: string, cells: (id: number) => (string | number)[]) => {
    for (let id = 1; id <= count; id++) write(name, [id, ...cells(id)]);
  };
  const money = (cents: number) => (cents / 100).toFixed(2);
  const any = (count: number) => (random.chance(0.03) ? NULL : random.between(1, count));
  each(DAYS, 'days', (id) => {
    const day = new Date(FIRST_DAY + (id - 1) * 86_400_000);
    const month = day.getUTCMonth() + 1;
    return [
      day.toISOString().slice(0, 10),
      day.getUTCFullYear(),
      Math.ceil(month / 3),
      month,
      Math.ceil(id / 7),
      day.getUTCDay(),
    ];
  });
  each(products!, 'products', (id) => {
    const family = random.between(0, 99);
    const about = Array.from({ length: random.between(4, 12) }, () => random.pick(words)).join(' ');
    return [
      `P${String(id).padStart(9, '0')}`,
      about,
      words[family % 10]!,
      words[10 + family]!,
      words[200 + random.between(0, 699)]!,
      money(random.between(100, 20_000)),
    ];
  });
  each(towns!, 'towns', (id) => [words[1000 + id]!, words[2000 + (id % 50)]!, REGIONS[id % REGIONS.length]!]);
  each(customers!, 'customers', () => [
    random.pick(words, 2),
    random.pick(words),
    any(towns!),
    random.pick(SEGMENTS),
    random.between(1940, 2005),
    random.between(0, 5),
  ]);
  each(shops!, 'shops', (id) => [words[2100 + id]!, random.between(1, towns!), random.between(200, 9000)]);
  each(offers!, 'offers', () => [random.pick(MEDIA), random.between(5, 50)]);
  for (const [channel, count] of [
    ['shop', rows],
    ['web', rows / 2],
  ] as const) {
    for (let row = 0, receipt = 1; row < count; receipt++) {
      const [day, customer, shop] = [random.between(1, DAYS), any(customers!), random.between(1, shops!)];
      for (let lines = random.between(1, 14); lines > 0 && row < count; lines--, row++) {
        const [product, quantity, price] = [
          random.between(1, products!),
          random.between(1, 20),
          random.between(100, 20_000),
        ];
        const profit = Math.round(quantity * price * (random.fraction() * 0.6 - 0.2));
        write(`${channel}_sales`, [
          receipt,
          day,
          product,
          customer,
          shop,
          any(offers!),
          quantity,
          money(price),
          money(quantity * price),
          money(profit),
        ]);
        if (!random.chance(0.1)) continue;
        const back = random.between(1, quantity);
        write(`${channel}_returns`, [
          receipt,
          Math.min(DAYS, day + random.between(0, 60)),
          product,
          customer,
          back,
          money(back * price),
          random.pick(REASONS),
        ]);
      }
    }
  }
  for (let day = 1; day <= DAYS; day += 91)
    for (let product = 1; product <= products!; product++)
      for (const shop of [1 + (product % 20), 21 + (product % 19)])
        write('stock', [day, product, shop, random.between(0, 900)]);
}

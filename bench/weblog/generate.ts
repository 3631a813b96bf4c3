import { Random } from '../../src/samples/random.ts';
import { NULL, type RowSink, timestampText } from '../data-files.ts';
import { longId, wordsFor } from '../values.ts';

const START = Date.UTC(2024, 2, 1);
const DAYS = 30;
const SECTIONS = ['news', 'shop', 'blog', 'help', 'video', 'search', 'account', 'api'];
const BROWSERS = ['Chrome', 'Firefox', 'Safari', 'Edge', 'Opera', 'Googlebot'];
const SYSTEMS = [
  'Windows NT 10.0; Win64; x64',
  'Macintosh; Intel Mac OS X 14_2',
  'X11; Linux x86_64',
  'iPhone',
  'Android 14',
];
const STATUSES = [200, 200, 200, 200, 304, 301, 404, 403, 500];
const COUNTRIES = 'US IN DE BR GB FR JP CN IT ES CA MX PL NL SE KR'.split(' ');
const NETWORKS = 2000;

/** A month of requests, in the order of their time, with their users and the address ranges that they come from. */
export function generateWeblog(rows: number, write: RowSink) {
  const random = new Random(11);
  const words = wordsFor(20_000, random);
  const hosts = words
    .slice(0, 400)
    .map((word, at) => `${at % 3 ? 'www.' : ''}${word}.${['com', 'org', 'net'][at % 3]}`);
  const users = Array.from({ length: rows / 5 }, () => longId(random));
  const phrase = (least: number, most: number, between: string) =>
    Array.from({ length: random.between(least, most) }, () => random.pick(words, 3)).join(between);
  const address = () =>
    `https://${random.pick(hosts, 3)}/${random.pick(SECTIONS, 2)}/${phrase(1, 3, '-')}?id=${random.between(1, rows)}`;
  for (let row = 0; row < rows; row++) {
    const user = Math.floor(random.fraction() ** 2 * users.length);
    const ip = Math.imul(user + random.between(0, 2), 0x9e3779b1) >>> 0;
    write('hits', [
      longId(random),
      users[user]!,
      timestampText(START + Math.floor(((row + random.fraction()) / rows) * DAYS * 86_400) * 1000),
      [24, 16, 8, 0].map((shift) => (ip >>> shift) & 255).join('.'),
      ip,
      address(),
      random.chance(0.4) ? NULL : address(),
      random.pick(STATUSES),
      Math.floor(200 + random.fraction() ** 4 * 2_000_000),
      Math.floor(3 + random.fraction() ** 6 * 9000),
      `Mozilla/5.0 (${SYSTEMS[user % SYSTEMS.length]}) ${random.pick(BROWSERS, 2)}/${100 + (user % 25)}.0`,
      phrase(2, 7, ' '),
    ]);
  }
  for (const [at, id] of users.entries()) {
    if (at % 10 === 9) continue;
    write('users', [
      id,
      `${random.pick(words)}.${at}@${random.pick(hosts, 2)}`,
      random.pick(COUNTRIES, 2),
      random.between(16, 80),
    ]);
  }
  const width = Math.floor(2 ** 32 / NETWORKS);
  for (let at = 0; at < NETWORKS; at++)
    write('networks', [
      at * width,
      at * width + random.between(width >> 1, width - 1),
      random.pick(words, 2),
    ]);
}

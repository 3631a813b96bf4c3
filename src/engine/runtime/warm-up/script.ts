// Small tables with a column of each form, and statements of each common kind.

const FACT_ROWS = 20_000;
const [ITEMS, DAYS] = [6000, 400];

export interface WarmUpTable {
  readonly name: string;
  readonly columns: string;
  readonly rows: number;
  readonly cells: (row: number) => readonly (string | number)[];
}

/** A number from 0 to 2^32 that follows no pattern from row to row. */
function scattered(row: number): number {
  const mixed = Math.imul(row + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0;
}

const dateOf = (day: number): string => new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
const DATES = Array.from({ length: DAYS }, (_, day) => dateOf(day));

export const TABLES: readonly WarmUpTable[] = [
  {
    name: 'facts',
    columns: `id INT, item INT, day_id INT, n INT, maybe INT, price DECIMAL(9,2), total DECIMAL(15,2), weight DOUBLE,
      wide BIGINT, made DATE, seen TIMESTAMP, kind STRING, label STRING, note STRING`,
    rows: FACT_ROWS,
    cells(row) {
      const some = scattered(row);
      const date = DATES[some % DAYS]!;
      return [
        row,
        (some >>> 3) % ITEMS,
        some % DAYS,
        (some >>> 9) % 50,
        some % 9 === 0 ? '\\N' : (some >>> 5) % 3000,
        `${some % 997}.25`,
        `${some % 99_991}.75`,
        (some % 9973) / 8,
        `4${1e9 + (scattered(some % 9000) % 1e9)}12345678`,
        date,
        `${date} 1${some % 10}:2${row % 10}:00`,
        `kind ${some % 7}`,
        `label ${some % 900}`,
        `note/${some}/${row}`,
      ];
    },
  },
  {
    name: 'items',
    columns: 'item INT, name STRING, family STRING, cost DECIMAL(9,2)',
    rows: ITEMS,
    cells: (row) => [row, `item ${scattered(row)}`, `family ${row % 23}`, `${scattered(row) % 500}.50`],
  },
  {
    name: 'days',
    columns: 'day_id INT, made DATE, week INT, quarter INT',
    rows: DAYS,
    cells: (row) => [row, DATES[row]!, Math.floor(row / 7), Math.floor(row / 91)],
  },
];

const STAR = 'facts f JOIN items i ON f.item = i.item JOIN days d ON f.day_id = d.day_id';

export const QUERIES: readonly string[] = [
  'SELECT * FROM facts LIMIT 100',
  'SELECT count(*) FROM facts WHERE n < 20',
  `SELECT id, note, price FROM facts WHERE kind = 'kind 1' AND weight > 600 AND maybe IS NOT NULL`,
  'SELECT kind, count(*) AS c FROM facts GROUP BY kind ORDER BY c DESC',
  'SELECT maybe, sum(n) AS s FROM facts GROUP BY maybe HAVING sum(n) > 10 ORDER BY s DESC, maybe LIMIT 10',
  'SELECT label, kind, round(avg(weight), 2), min(price), max(total) FROM facts GROUP BY label, kind',
  `SELECT year(seen), month(seen), sum(price * n), sum(CASE WHEN n BETWEEN 5 AND 9 THEN total ELSE 0 END) FROM facts
   WHERE made >= DATE '2020-03-01' GROUP BY year(seen), month(seen)`,
  'SELECT wide, count(*) AS c FROM facts GROUP BY wide ORDER BY c DESC, wide LIMIT 20',
  `SELECT substr(note, 1, 9) AS part, count(*) AS c FROM facts WHERE note LIKE '%1%' GROUP BY substr(note, 1, 9)
   ORDER BY c DESC, part LIMIT 20`,
  'SELECT kind, count(DISTINCT item), count(DISTINCT note) FROM facts GROUP BY kind',
  'SELECT DISTINCT item, day_id, maybe FROM facts',
  'SELECT id, weight FROM facts ORDER BY weight DESC, id',
  'SELECT note, label FROM facts ORDER BY note',
  `SELECT i.family, d.quarter, sum(f.price) AS s, count(*) FROM ${STAR} GROUP BY i.family, d.quarter ORDER BY 1, 2`,
  `SELECT i.name, sum(f.total * (1 - f.price)) AS s FROM ${STAR} WHERE d.week IN (3, 4, 9) AND i.cost < 300
   GROUP BY i.name ORDER BY s DESC LIMIT 100`,
  `SELECT count(*), sum(coalesce(b.n, 0)) FROM facts a
   LEFT JOIN (SELECT * FROM facts WHERE n < 9) b ON a.item = b.item AND a.maybe = b.maybe`,
  `SELECT family, count(*) FROM items i WHERE EXISTS (SELECT 1 FROM facts f WHERE f.item = i.item AND f.n > 40)
   AND item NOT IN (SELECT day_id FROM days) GROUP BY family`,
  `WITH sums AS (SELECT item, sum(price) AS s FROM facts GROUP BY item)
   SELECT count(*) FROM sums a, items i WHERE a.item = i.item AND a.s > (SELECT avg(s) FROM sums)
   UNION ALL SELECT count(*) FROM sums`,
  `SELECT family, week, sum(n) FROM ${STAR} WHERE quarter = 1 GROUP BY family, week WITH ROLLUP`,
  `SELECT * FROM (SELECT id, rank() OVER (PARTITION BY label ORDER BY price DESC) AS place,
   lag(n) OVER (PARTITION BY label ORDER BY price DESC) AS earlier FROM facts) t WHERE place <= 3`,
  'SELECT max(s) FROM (SELECT sum(n) OVER (PARTITION BY wide ORDER BY seen) AS s FROM facts) t',
];

// Simulated students for the shipped labs. Each does some steps in a way of their own, and the rest as the model does.
import type { Student } from './classroom.ts';

/** HiveQL for a worksheet, or anything else that a student can do. */
export type Work = string | ((student: Student) => Promise<unknown>);

export interface Simulation {
  readonly who: string;
  /** By the step's number. */
  readonly does: Readonly<Record<number, Work>>;
  /** The numbers of the steps for which an instructor would give no marks. */
  readonly loses: readonly number[];
  /** Steps for which Check is pressed only when all the work is done. */
  readonly checksLate?: readonly number[];
}

const HOME = '/user/maria_dev';
const COMMAS = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','";
const DRIVERS = `CREATE TABLE drivers (driver_id INT, name STRING, ssn BIGINT, location STRING, certified STRING, wage_plan STRING) ${COMMAS}`;
const TIMESHEET = `CREATE TABLE timesheet (driver_id INT, week INT, hours INT, miles INT) ${COMMAS}`;
const load = (table: string): string => `LOAD DATA INPATH '${HOME}/${table}.csv' INTO TABLE ${table}`;
const withoutHeader = (text: string): string => text.slice(text.indexOf('\n') + 1);

const HIVES = `create table hives (name string, town string)`;

const first: Simulation[] = [
  {
    who: 'writes other queries, and makes the table external',
    does: {
      1: 'select hive, flower, kg from honey order by kg',
      2: 'SELECT Hive, KG FROM Honey WHERE kg >= 11',
      3: 'select flower, sum(kg) from honey group by flower order by 2 desc',
      4: `dfs -mkdir /places; dfs -cp hives.csv /places; ${HIVES.replace('table', 'external table')} ${COMMAS} location '/places'`,
      5: 'select town, sum(kg) from hives, honey where hive = name group by town order by town',
    },
    loses: [],
  },
  {
    who: 'gives the file to Upload Table',
    does: {
      4: async ({ connection: { files, imports } }) => {
        const source = new File([await files.download(`${HOME}/hives.csv`)], 'hives.csv');
        const columns = ['name', 'town'].map((name) => ({ name, type: 'string' }));
        await imports.create({ id: 'upload', source, options: { header: false }, columns }, 'default.hives');
      },
    },
    loses: [],
  },
  {
    who: 'runs the examples without changing them',
    does: {
      2: "select hive, kg from honey where flower = 'clover'",
      3: 'select hive, sum(kg) as total from honey group by hive order by total desc',
      5: 'select town, flower, kg from honey join hives on honey.hive = hives.name',
    },
    loses: [2, 3, 5],
  },
  {
    who: 'takes 10 for more than 10, and forgets DESC and the delimiter',
    does: {
      2: 'select hive, kg from honey where kg >= 10',
      3: 'select flower, sum(kg) as total from honey group by flower order by total',
      4: `${HIVES}; ${load('hives')}`,
    },
    loses: [2, 3, 4, 5],
  },
];

const drivers: Simulation[] = [
  {
    who: 'removes the headers with sed and tail, and works in the terminal',
    does: {
      1: DRIVERS,
      2: ({ type }) =>
        type(
          'mkdir work && cd work',
          'hdfs dfs -get drivers.csv',
          'head -3 drivers.csv',
          'sed -i 1d drivers.csv',
          'hdfs dfs -put -f drivers.csv',
          `hive -e "${load('drivers')}"`,
        ),
      3: ({ type }) =>
        type(
          'T=timesheet',
          `hive -e "${TIMESHEET}"`,
          'hdfs dfs -cat $T.csv | tail -n +2 | sort | hdfs dfs -put - /user/hive/warehouse/$T/rows',
        ),
      4: ({ type }) =>
        type(
          `beeline -u jdbc:hive2:// --hivevar c=Y -e 'select driver_id, name from drivers where certified != "\${c}"'`,
        ),
    },
    loses: [],
  },
  {
    who: 'removes one header in the editor, and the other on their own computer',
    does: {
      1: DRIVERS,
      2: async ({ edit, run }) => {
        await edit(`${HOME}/drivers.csv`, withoutHeader);
        await run(load('drivers'));
      },
      3: async ({ connection: { files }, run }) => {
        const path = `${HOME}/timesheet.csv`;
        const text = withoutHeader(await (await files.download(path)).text()).replaceAll('\r', '');
        await files.upload([{ path, data: new Blob([text]) }], 'replace');
        await run(`${TIMESHEET}; ${load('timesheet')}`);
      },
      6: 'select name, m from drivers join (select driver_id, sum(miles) m from timesheet group by driver_id) t using (driver_id) order by m desc limit 5',
    },
    loses: [],
  },
  {
    who: 'downloads the timesheet, and gives it to Upload Table',
    does: {
      3: async ({ connection: { files, imports } }) => {
        const source = new File([await files.download(`${HOME}/timesheet.csv`)], 'timesheet.csv');
        const columns = ['driver_id', 'week', 'hours', 'miles'].map((name) => ({ name, type: 'int' }));
        await imports.create({ id: 'upload', source, options: {}, columns }, 'default.timesheet');
      },
    },
    loses: [],
  },
  {
    who: 'leaves out a week, and sorts the wrong way',
    does: {
      5: 'select driver_id, sum(hours), sum(miles) from timesheet where week < 52 group by driver_id',
      6: 'select * from (select name, sum(miles) m from drivers d join timesheet t on d.driver_id = t.driver_id group by name order by m desc limit 5) t order by m',
    },
    loses: [5, 6],
  },
];

const PURCHASES = 'SELECT invoice, customer_id, country, quantity * unit_price AS amount FROM sales';

const retail: Simulation[] = [
  {
    who: 'writes other queries, some through a view of their own',
    does: {
      2: 'select sum(1), sum(if(customer_id is null, 0, 1)), size(collect_set(customer_id)) from sales',
      3: `create view purchases as ${PURCHASES} where quantity >= 1`,
      4: 'create view baskets as select invoice, country, sum(amount) a from default.purchases group by invoice, country; select country, count(*), sum(a) r from baskets group by country order by r desc',
      5: 'select * from (select customer_id, sum(quantity * unit_price) s from sales where quantity > 0 group by customer_id) t where s > 2000 and customer_id is not null',
      6: 'set hivevar:t=purchases; select round(sum(amount) / count(distinct invoice), 2) from ${t}',
    },
    loses: [],
  },
  {
    who: 'makes a table for the view',
    does: { 3: `create table purchases as ${PURCHASES} where quantity > 0` },
    loses: [3],
  },
  {
    who: 'counts 2,000 as more than 2,000, and bypasses the view',
    does: {
      4: `with purchases as (${PURCHASES} where quantity > 0) select country, count(distinct invoice), sum(amount) r from purchases group by country order by r desc`,
      5: 'select customer_id, sum(amount) from purchases where customer_id is not null group by customer_id having sum(amount) >= 2000',
      6: 'select round(sum(quantity * unit_price) / count(distinct invoice), 2) from sales where quantity > 0',
    },
    loses: [4, 5, 6],
  },
];

const pitfalls: Simulation[] = [
  {
    who: 'alters the table, and writes other queries',
    does: {
      1: "alter table members set serdeproperties ('field.delim' = '\\073'); alter table members set tblproperties ('skip.header.line.count' = '1')",
      2: 'select substr(joined, 7), count(*) from members group by substr(joined, 7)',
      3: 'select title, pages from books order by pages + 0 desc limit 3',
      4: 'select member_id from members where nvl(age, 0) <= 17',
      5: 'select member_id from members except select member_id from loans',
      6: 'select m.member_id, sum(if(days_late > 0, 1, 0)) from members m left join loans l on m.member_id = l.member_id group by m.member_id',
    },
    loses: [],
  },
  {
    who: 'mends the file instead, with find and replace',
    does: {
      1: ({ edit }) =>
        edit('/library/members/members.csv', (text) => withoutHeader(text).replaceAll(';', ',')),
    },
    loses: [],
  },
  {
    who: 'takes 18 for under 18, and one day for not late',
    does: {
      4: 'select member_id from members where age <= 18 or age is null',
      6: 'select m.member_id, count(loan_id) from members m left join loans l on m.member_id = l.member_id and days_late > 1 group by m.member_id',
    },
    loses: [4, 6],
  },
];

const layout: Simulation[] = [
  { who: 'fills every partition before checking the first', does: {}, checksLate: [1, 2], loses: [] },
  {
    who: 'adds only the other years, and copies with INSERT',
    does: {
      3: 'set hive.exec.dynamic.partition.mode=nonstrict; insert into readings_by_year partition (yr) select *, year(taken) from readings where year(taken) <> 2021',
      4: ({ type }) =>
        type(
          'hive -e "select station, sum(rain_mm) from readings_by_year where yr in (2022) group by station"',
        ),
      6: 'create table readings_orc (station int, taken date, celsius decimal(3,1), rain_mm int) stored as orc; insert into readings_orc select * from readings',
    },
    loses: [],
  },
  {
    who: 'opens every folder, and forgets ORC',
    does: {
      4: 'select station, sum(rain_mm) from readings_by_year where year(taken) = 2022 group by station',
      6: 'create table readings_orc as select * from readings',
    },
    loses: [4, 6],
  },
  {
    who: 'skips the static partition, and reads the plain table',
    does: {
      2: '',
      4: 'select station, sum(rain_mm) from readings where year(taken) = 2022 group by station',
    },
    checksLate: [2],
    loses: [2, 4],
  },
];

const TOTALS =
  'with t as (select site.town town, h.hive_id, sum(kg) kg from hives h join harvests v on h.hive_id = v.hive_id group by site.town, h.hive_id)';
const best = (ranking: string): string =>
  `${TOTALS} select town, hive_id, kg from (select *, ${ranking}() over (partition by town order by kg desc) r from t) x where r = 1`;

const windows: Simulation[] = [
  {
    who: 'joins instead of using windows',
    does: {
      4: 'select a.hive_id, a.month, sum(b.kg) from harvests a join harvests b on a.hive_id = b.hive_id where b.month <= a.month group by a.hive_id, a.month',
      5: 'select a.hive_id, a.month, a.kg - b.kg from harvests a left join harvests b on a.hive_id = b.hive_id and b.month = a.month - 1',
      6: `${TOTALS} select t.* from t join (select town, max(kg) kg from t group by town) m on t.town = m.town and t.kg = m.kg`,
    },
    loses: [],
  },
  { who: 'uses dense_rank', does: { 6: best('dense_rank') }, loses: [] },
  {
    who: 'uses row_number, and takes 150 for above 150',
    does: {
      2: "select hive_id, site.town, size(forage), counts['mites'] from hives where site.altitude >= 150",
      6: best('row_number'),
    },
    loses: [2, 6],
  },
];

/** By the lab's folder. */
export const SIMULATIONS = new Map([
  ['0-first', first],
  ['1-drivers', drivers],
  ['2-retail', retail],
  ['3-pitfalls', pitfalls],
  ['4-layout', layout],
  ['5-windows', windows],
]);

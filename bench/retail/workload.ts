import { type BenchQuery, table, type Workload } from '../workload.ts';

/** The retail tutorial's table. */
export const SALES = table(
  'sales',
  `invoiceno VARCHAR(255), stock_code VARCHAR(255), description VARCHAR(255), quantity INT, unitprice DECIMAL(6,2),
   customerid INT, country VARCHAR(255)`,
);

export const TUTORIAL_CASES: readonly BenchQuery[] = [
  {
    name: 'CASE 2: total by customer',
    sql: 'select customerid, sum(unitprice) as total from sales group by customerid order by total desc limit 10',
  },
  {
    name: 'CASE 3: average of a LIKE',
    sql: `select avg(unitprice) from sales where description like '%BAG%'`,
  },
  {
    name: 'CASE 4: totals by country',
    sql: 'select count(*), sum(unitprice) as total, country from sales group by country order by total desc limit 10',
  },
  {
    name: 'CASE 5: HAVING',
    sql: 'select customerid, sum(quantity) as items from sales group by customerid having items > 10 order by items desc limit 20',
  },
];

const field = (nth: number) => `regexp_extract(line, '^(?:([^,]*),?){${nth}}', 1)`;
const EXTRACT = `select ${field(1)}, ${field(2)}, cast(${field(4)} as int), ${field(7)} from raw_sales`;

const LAB_QUERIES: readonly BenchQuery[] = [
  {
    name: 'numeric filter',
    sql: 'select count(*), sum(quantity) from sales where quantity > 10 and unitprice < 2.5',
  },
  {
    name: 'filter, whole rows',
    sql: `select * from sales where country in ('France', 'Germany') and quantity >= 24`,
    unordered: true,
  },
  {
    name: 'string functions',
    sql: `select substr(lower(trim(description)), 1, 3) as prefix, count(*), max(length(description)) from sales
          group by substr(lower(trim(description)), 1, 3) order by prefix nulls first`,
  },
  {
    name: 'concat of two columns',
    sql: `select count(*) from sales where concat(stock_code, '/', country) like '%5/F%'`,
    duckdb: `select count(*) from sales where stock_code || '/' || country like '%5/F%'`,
  },
  {
    name: 'regular expression',
    sql: `select count(*) from sales where description rlike '(RED|BLUE).*(BAG|BOX)'`,
    duckdb: `select count(*) from sales where regexp_matches(description, '(RED|BLUE).*(BAG|BOX)')`,
  },
  {
    name: 'CASE bands',
    sql: `select band, count(*), sum(quantity * unitprice) from (
            select case when unitprice < 1 then 'low' when unitprice < 5 then 'middle' else 'high' end as band, quantity, unitprice
            from sales) t group by band order by band`,
  },
  {
    name: 'year and month',
    sql: `select year(sold_at) as y, month(sold_at) as m, sum(quantity) from visits group by year(sold_at), month(sold_at) order by y, m`,
  },
  {
    name: 'date arithmetic',
    sql: `select hour(sold_at) as h, count(*) from visits where datediff(sold_at, '2024-06-01') between 0 and 90 group by hour(sold_at) order by h`,
    duckdb: `select hour(sold_at) as h, count(*) from visits where sold_at::date - date '2024-06-01' between 0 and 90 group by h order by h`,
  },
  {
    name: 'many groups',
    sql: `select invoiceno, count(*), sum(quantity * unitprice) as total from sales group by invoiceno order by total desc, invoiceno limit 10`,
  },
  {
    name: 'a group for most rows',
    sql: `select invoiceno, stock_code, sum(quantity) as items from sales group by invoiceno, stock_code
          order by items desc, invoiceno, stock_code limit 10`,
  },
  {
    name: 'statistics',
    sql: `select country, min(unitprice), max(quantity), avg(quantity), stddev_pop(quantity) from sales group by country order by country`,
  },
  {
    name: 'count distinct',
    sql: 'select country, count(distinct customerid), count(distinct stock_code) from sales group by country order by country',
  },
  { name: 'select distinct', sql: 'select distinct customerid, country from sales', unordered: true },
  {
    name: 'top-N',
    sql: 'select invoiceno, stock_code, quantity * unitprice as amount from sales order by amount desc, invoiceno, stock_code limit 20',
  },
  {
    name: 'full sort, numbers',
    sql: 'select customerid, unitprice from sales order by customerid nulls first, unitprice desc',
  },
  {
    name: 'full sort, text',
    sql: 'select description, country, quantity from sales order by description nulls first, country, quantity',
  },
  {
    name: 'join two dimensions',
    sql: `select p.category, c.segment, sum(s.quantity * s.unitprice) from sales s
          join products p on s.stock_code = p.stock_code join shoppers c on s.customerid = c.customerid
          group by p.category, c.segment order by p.category, c.segment`,
  },
  {
    name: 'left join',
    sql: `select c.segment, count(*) as lines from sales s left join shoppers c on s.customerid = c.customerid
          group by c.segment order by lines desc`,
  },
  {
    name: 'join a grouped subquery',
    sql: `select c.customerid, c.segment, t.items from shoppers c
          join (select customerid, sum(quantity) as items from sales group by customerid) t on c.customerid = t.customerid
          order by c.customerid`,
  },
  {
    name: 'IN subquery',
    sql: `select count(*), sum(quantity) from sales where invoiceno in (select invoiceno from sales where quantity > 40)`,
  },
  {
    name: 'correlated subquery',
    sql: `select count(*) from sales s where quantity > (select avg(quantity) from sales t where t.stock_code = s.stock_code)`,
  },
  {
    name: 'rank in a partition',
    sql: `select country, count(*) from (
            select country, rank() over (partition by customerid order by unitprice desc) as place from sales) t
          where place <= 3 group by country order by country`,
  },
  {
    name: 'running total',
    sql: `select max(total), sum(total) from (
            select sum(quantity) over (partition by customerid order by sold_at) as total from visits) t`,
  },
  {
    name: 'moving sum and lag',
    sql: `select sum(recent), sum(quantity - previous) from (
            select quantity, lag(quantity) over w as previous,
              sum(quantity) over (partition by customerid order by sold_at, quantity rows between 6 preceding and current row) as recent
            from visits window w as (partition by customerid order by sold_at, quantity)) t`,
  },
  {
    name: 'regexp_extract insert',
    sql: `insert overwrite table extracted ${EXTRACT}`,
    duckdb: `truncate extracted; insert into extracted ${EXTRACT}`,
    check: { sql: 'select count(*), sum(quantity), max(stock_code), max(country) from extracted' },
  },
];

export const RETAIL: Workload = {
  tables: [
    SALES,
    { name: 'raw_sales', columns: ['line STRING'], delimiter: '\t', source: 'sales' },
    table('visits', 'customerid INT, quantity INT, sold_at TIMESTAMP'),
    table('products', 'stock_code STRING, category STRING'),
    table('shoppers', 'customerid INT, segment STRING'),
  ],
  setup: ['create table extracted (invoiceno STRING, stock_code STRING, quantity INT, country STRING)'],
  queries: [...TUTORIAL_CASES, ...LAB_QUERIES],
};

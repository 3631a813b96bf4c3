import { type BenchQuery, table, type Workload } from '../workload.ts';

const SALES = `receipt INT, day_id INT, product_id INT, customer_id INT, shop_id INT, offer_id INT, quantity INT,
  price DECIMAL(7,2), paid DECIMAL(9,2), profit DECIMAL(9,2)`;
const RETURNS =
  'receipt INT, day_id INT, product_id INT, customer_id INT, quantity INT, refund DECIMAL(9,2), reason STRING';

const DAY = 'join days d on s.day_id = d.day_id';
const PRODUCT = 'join products p on s.product_id = p.product_id';
const CUSTOMER = 'join customers c on s.customer_id = c.customer_id';
const SHOP = 'join shops h on s.shop_id = h.shop_id';
const HOME = 'join towns t on c.town_id = t.town_id';
const RETURN = 'shop_returns r on s.receipt = r.receipt and s.product_id = r.product_id';
const channels = (select: (sales: string, channel: string) => string) =>
  ['shop', 'web'].map((channel) => select(`${channel}_sales s`, channel)).join(' union all ');
const buyers = (channel: string) =>
  `select last_name, first_name, the_date from ${channel}_sales s ${DAY} ${CUSTOMER} where the_year = 2022`;
const bought = (channel: string, year: number) =>
  `(select 1 from ${channel}_sales s ${DAY} where s.customer_id = c.customer_id and the_year = ${year} and the_quarter < 3)`;
const band = (least: number) => {
  const from = `from shop_sales where quantity between ${least} and ${least + 4}`;
  return `case when (select count(*) ${from}) > 100000 then (select max(paid) ${from}) else (select min(profit) ${from}) end`;
};

const QUERIES: Record<string, string> = {
  'brands in a month': `select the_year, brand, sum(paid) total from shop_sales s ${DAY} ${PRODUCT}
    where the_month = 11 and price_tag < 30 group by the_year, brand order by the_year, total desc, brand limit 100`,
  'categories by region': `select region, category, count(*), sum(profit) from shop_sales s ${PRODUCT} ${CUSTOMER} ${HOME}
    group by region, category order by region, category`,
  'averages of a segment': `select code, avg(quantity), avg(price), avg(profit) from shop_sales s ${DAY} ${PRODUCT} ${CUSTOMER}
    join offers o on s.offer_id = o.offer_id where segment = 'student' and children = 0 and medium <> 'mail' and the_year = 2021
    group by code order by code limit 100`,
  'totals by shop': `select shop_name, count(*), sum(paid), max(profit) from shop_sales s ${SHOP} group by shop_name order by shop_name`,
  'weekdays as columns': `select shop_name, ${[0, 1, 2, 3, 4, 5, 6].map((day) => `sum(case when the_weekday = ${day} then paid end)`).join()}
    from shop_sales s ${DAY} ${SHOP} where the_year = 2023 group by shop_name order by shop_name`,
  'share of the family': `select code, about, family, sum(paid) total,
    cast(sum(paid) as double) * 100 / sum(sum(paid)) over (partition by family) from web_sales s ${DAY} ${PRODUCT}
    where the_date between date '2021-02-01' and date '2021-04-30' and price_tag > 120
    group by code, about, family order by family, code limit 100`,
  'rollup with ranks': `select * from (select category, family, sum(profit) total,
    rank() over (partition by category order by sum(profit) desc) place from shop_sales s ${DAY} ${PRODUCT}
    where the_year = 2022 group by rollup (category, family)) t where place <= 5 order by category, place, family`,
  'rollup of five': `select category, family, brand, the_year, the_quarter, sum(price * quantity) total
    from shop_sales s ${DAY} ${PRODUCT} where the_year in (2021, 2022) group by rollup (category, family, brand, the_year, the_quarter)
    order by total desc, category, family, brand, the_year, the_quarter limit 100`,
  'growth on the web': `with totals as (${channels(
    (
      sales,
      channel,
    ) => `select c.customer_id, last_name, first_name, the_year, sum(paid) total, '${channel}' channel
      from ${sales} ${DAY} ${CUSTOMER} group by c.customer_id, last_name, first_name, the_year`,
  )})
    select a.customer_id, a.last_name, a.first_name from totals a, totals b, totals x, totals y
    where a.customer_id = b.customer_id and a.customer_id = x.customer_id and a.customer_id = y.customer_id
      and a.channel = 'shop' and b.channel = 'shop' and x.channel = 'web' and y.channel = 'web'
      and a.the_year = 2022 and x.the_year = 2022 and b.the_year = 2023 and y.the_year = 2023
      and y.total - x.total > b.total - a.total order by a.customer_id limit 100`,
  'week against last year': `with weeks as (select the_week, shop_id, sum(paid) total, sum(case when the_weekday = 6 then paid end) saturday
      from shop_sales s ${DAY} group by the_week, shop_id)
    select shop_name, a.the_week, a.total - b.total, a.saturday - b.saturday from weeks a
    join weeks b on a.shop_id = b.shop_id and a.the_week = b.the_week + 52 join shops h on a.shop_id = h.shop_id
    order by shop_name, a.the_week limit 100`,
  'months beside their neighbours': `with months as (select brand, the_year, the_month, sum(paid) total,
      rank() over (partition by brand order by the_year, the_month) place from shop_sales s ${DAY} ${PRODUCT}
      where the_year between 2021 and 2023 group by brand, the_year, the_month)
    select m.brand, m.the_month, m.total, a.total, b.total from months m, months a, months b
    where m.brand = a.brand and m.brand = b.brand and m.place = a.place + 1 and m.place = b.place - 1 and m.the_year = 2022
    order by m.total desc, m.brand, m.the_month limit 100`,
  'heavy returners': `with refunds as (select s.customer_id, county, sum(refund) total from shop_returns s ${DAY} ${CUSTOMER} ${HOME}
      where the_year = 2022 group by s.customer_id, county)
    select r.customer_id, last_name, total from refunds r join customers c on r.customer_id = c.customer_id
    where total > (select avg(total) * 1.2 from refunds o where o.county = r.county) order by r.customer_id limit 100`,
  'best customers': `with spent as (select customer_id, sum(paid) total from shop_sales where customer_id is not null group by customer_id)
    select the_year, sum(paid) from web_sales s ${DAY}
    where customer_id in (select customer_id from spent where total > (select max(total) from spent) * 0.4)
    group by the_year order by the_year`,
  'a joined WITH table twice': `with sold as (select region, segment, paid from web_sales s ${DAY} ${CUSTOMER} ${HOME} where the_year = 2024)
    select region, count(*), sum(paid) from sold group by region union all
    select segment, count(*), sum(paid) from sold group by segment order by 1`,
  'dearer than their kind': `select county, count(*) n from shop_sales s ${DAY} ${PRODUCT} ${CUSTOMER} ${HOME}
    where the_week = 100 and price_tag > 1.2 * (select avg(price_tag) from products q where q.category = p.category)
    group by county order by n desc, county limit 20`,
  'unusual lines': `select count(*), sum(paid) from web_sales s ${PRODUCT}
    where price_tag < 5 and paid > (select 1.3 * avg(paid) from web_sales o where o.product_id = s.product_id)`,
  'EXISTS twice': `select segment, children, count(*) from customers c ${HOME}
    where region in ('north', 'east') and exists ${bought('shop', 2021)} and not exists ${bought('web', 2021)}
    group by segment, children order by segment, children`,
  'EXISTS or EXISTS': `select born, count(*) from customers c where exists ${bought('shop', 2024)} or exists ${bought('web', 2024)}
    group by born order by born`,
  'receipts with several offers': `select count(distinct receipt), sum(profit) from web_sales s ${DAY} where the_year = 2023 and the_month < 3
    and exists (select 1 from web_sales o where o.receipt = s.receipt and o.offer_id <> s.offer_id)
    and not exists (select 1 from web_returns r where r.receipt = s.receipt)`,
  'semi join on two keys': `select count(*), sum(paid) from shop_sales s
    where exists (select 1 from web_sales w where w.customer_id = s.customer_id and w.product_id = s.product_id)`,
  'net of returns': `select s.customer_id, sum((s.quantity - coalesce(r.quantity, 0)) * price) total
    from shop_sales s left join ${RETURN} group by s.customer_id order by total desc, s.customer_id limit 100`,
  'never returned': `select the_year, s.product_id, s.customer_id, sum(paid) total from shop_sales s left join ${RETURN} ${DAY}
    where r.receipt is null and the_year = 2020 group by the_year, s.product_id, s.customer_id
    order by total desc, s.product_id, s.customer_id limit 100`,
  'days until a return': `select shop_name, ${[15, 30, 45].map((days) => `sum(case when r.day_id - s.day_id <= ${days} then 1 else 0 end)`).join()}
    from shop_sales s join ${RETURN} and s.customer_id = r.customer_id ${SHOP} join days e on r.day_id = e.day_id
    where e.the_year = 2022 and e.the_month = 8 group by shop_name order by shop_name`,
  'returned, then bought on the web': `select code, shop_name, sum(s.quantity), sum(r.quantity), sum(w.quantity)
    from shop_sales s join ${RETURN} join web_sales w on r.customer_id = w.customer_id ${DAY} ${PRODUCT} ${SHOP}
    join days e on w.day_id = e.day_id where d.the_year = 2021 and d.the_month = 4 and e.the_year = 2022
    group by code, shop_name order by code, shop_name limit 100`,
  'full join of channels': `with a as (select customer_id, product_id from shop_sales s ${DAY} where the_year = 2023 group by customer_id, product_id),
      b as (select customer_id, product_id from web_sales s ${DAY} where the_year = 2023 group by customer_id, product_id)
    select count(a.product_id), count(b.product_id), count(*) from a full join b on a.customer_id = b.customer_id and a.product_id = b.product_id`,
  INTERSECT: `select count(*) from (${buyers('shop')} intersect ${buyers('web')}) t`,
  EXCEPT: `select count(*) from (${buyers('shop')} except ${buyers('web')}) t`,
  'both channels by brand': `select brand, sum(total) total from (${channels(
    (sales) => `select brand, sum(paid) total from ${sales} ${DAY} ${PRODUCT} ${CUSTOMER} ${HOME}
      where the_year = 2020 and the_quarter = 2 and region = 'west' and code in (select code from products where price_tag < 100) group by brand`,
  )}) t group by brand order by total desc, brand limit 100`,
  'sales and returns in one stream': `select category, sum(paid), sum(refund) from (
      select day_id, product_id, paid, cast(0 as decimal(9,2)) refund from shop_sales union all
      select day_id, product_id, cast(0 as decimal(9,2)), refund from shop_returns) s ${DAY} ${PRODUCT}
    where the_date between date '2023-08-01' and date '2023-08-14' group by rollup (category) order by category`,
  'many scalar subqueries': `select ${[1, 6, 11, 16].map(band).join()} from shops where shop_id = 1`,
  'large baskets away from home': `select last_name, t.town, bought_in, receipt, total from (
      select receipt, customer_id, t.town bought_in, sum(paid) total from shop_sales s ${DAY} ${SHOP} join towns t on h.town_id = t.town_id
      where the_weekday in (0, 6) and floor_space > 3000 group by receipt, customer_id, t.town having count(*) > 10) s
    ${CUSTOMER} ${HOME} where t.town <> bought_in order by last_name, receipt limit 100`,
  'stock that varies': `with spread as (select shop_id, product_id, the_year, stddev_samp(units) / avg(units) ratio
      from stock s ${DAY} where the_year in (2021, 2022) group by shop_id, product_id, the_year)
    select count(*), max(a.ratio + b.ratio) from spread a join spread b on a.shop_id = b.shop_id and a.product_id = b.product_id
    where a.the_year = 2021 and b.the_year = 2022 and a.ratio > 1.001 and b.ratio > 1.001`,
  'running totals': `select count(*), max(running) from (select sum(sum(paid)) over (partition by product_id order by the_week) running
    from shop_sales s ${DAY} where the_year = 2024 group by product_id, the_week) t`,
  'alternatives across tables': `select count(*), sum(quantity) from shop_sales s ${CUSTOMER} ${HOME} ${DAY} where the_year = 2021
    and ((segment = 'family' and children > 2 and price between 100 and 150) or (segment = 'senior' and price between 50 and 100))
    and ((region = 'north' and profit between 0 and 200) or (region = 'south' and profit between 150 and 300))`,
};

export const STAR: Workload = {
  tables: Object.entries({
    days: 'day_id INT, the_date DATE, the_year INT, the_quarter INT, the_month INT, the_week INT, the_weekday INT',
    products:
      'product_id INT, code STRING, about STRING, category STRING, family STRING, brand STRING, price_tag DECIMAL(7,2)',
    towns: 'town_id INT, town STRING, county STRING, region STRING',
    customers:
      'customer_id INT, first_name STRING, last_name STRING, town_id INT, segment STRING, born INT, children INT',
    shops: 'shop_id INT, shop_name STRING, town_id INT, floor_space INT',
    offers: 'offer_id INT, medium STRING, discount INT',
    shop_sales: SALES,
    web_sales: SALES,
    shop_returns: RETURNS,
    web_returns: RETURNS,
    stock: 'day_id INT, product_id INT, shop_id INT, units INT',
  }).map(([name, columns]) => table(name, columns, '|')),
  queries: Object.entries(QUERIES).map(([name, sql]): BenchQuery => ({ name, sql })),
};

-- step: Lay a table over the files
-- check: columns sales
-- check: storage sales
-- check: table sales
-- points: 2
CREATE EXTERNAL TABLE sales (
  invoice STRING, stock_code STRING, description STRING, quantity INT,
  unit_price DECIMAL(6,2), customer_id INT, country STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '/data/retail';

-- step: Size up the data
SELECT count(*) AS line_count, count(customer_id) AS with_customer, count(DISTINCT customer_id) AS customers
FROM sales;

-- step: Keep the purchases in a view
-- check: storage purchases
-- check: table purchases
CREATE VIEW purchases AS
SELECT invoice, customer_id, country, quantity * unit_price AS amount
FROM sales
WHERE quantity > 0;

-- step: Rank the countries
-- check: rows ordered by revenue
-- check: reads purchases
-- points: 2
SELECT country, count(DISTINCT invoice) AS invoices, sum(amount) AS revenue
FROM purchases
GROUP BY country
ORDER BY revenue DESC;

-- step: Find the big customers
-- allow: no purchases
-- points: 2
SELECT customer_id, sum(amount) AS spent
FROM purchases
WHERE customer_id IS NOT NULL
GROUP BY customer_id
HAVING sum(amount) > 2000;

-- step: Work out the average basket
-- check: reads purchases
-- points: 2
SELECT round(avg(total), 2) AS average_basket
FROM (SELECT sum(amount) AS total FROM purchases GROUP BY invoice) baskets;

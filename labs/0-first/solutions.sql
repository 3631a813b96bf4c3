-- step: Look at a table
SELECT * FROM honey;

-- step: Choose rows and columns
SELECT hive, kg FROM honey WHERE kg > 10;

-- step: Add things up
-- check: rows ordered by total
SELECT flower, sum(kg) AS total FROM honey GROUP BY flower ORDER BY total DESC;

-- step: Make a table of a file
-- check: columns hives
-- check: table hives
CREATE TABLE hives (name STRING, town STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA INPATH '/user/maria_dev/hives.csv' INTO TABLE hives;

-- step: Put two tables together
SELECT town, sum(kg) AS total
FROM honey JOIN hives ON honey.hive = hives.name
GROUP BY town;

-- step: Read nested fields
-- check: columns hives
-- check: storage hives
-- check: table hives
-- points: 2
CREATE EXTERNAL TABLE hives (
  hive_id INT, site STRUCT<town:STRING, altitude:INT>, forage ARRAY<STRING>, counts MAP<STRING, INT>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
COLLECTION ITEMS TERMINATED BY '|'
MAP KEYS TERMINATED BY ':'
LOCATION '/apiary/hives';

-- step: Reach inside
SELECT hive_id, site.town, size(forage) AS plants, counts['mites'] AS mites
FROM hives
WHERE site.altitude > 150;

-- step: Turn an array into rows
-- points: 2
SELECT plant, count(*) AS hives
FROM hives LATERAL VIEW explode(forage) f AS plant
GROUP BY plant;

-- step: Keep a running total
SELECT hive_id, month, sum(kg) OVER (PARTITION BY hive_id ORDER BY month) AS so_far
FROM harvests;

-- step: Compare with the month before
SELECT hive_id, month, kg - lag(kg) OVER (PARTITION BY hive_id ORDER BY month) AS difference
FROM harvests;

-- step: Find each town's best hive
-- points: 3
WITH totals AS (
  SELECT h.site.town AS town, h.hive_id, sum(v.kg) AS total
  FROM hives h JOIN harvests v ON h.hive_id = v.hive_id
  GROUP BY h.site.town, h.hive_id),
ranked AS (
  SELECT town, hive_id, total, rank() OVER (PARTITION BY town ORDER BY total DESC) AS place
  FROM totals)
SELECT town, hive_id, total FROM ranked WHERE place = 1;

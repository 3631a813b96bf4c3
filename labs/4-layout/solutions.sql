-- step: Create a partitioned table
-- check: columns readings_by_year
CREATE TABLE readings_by_year (station INT, taken DATE, celsius DECIMAL(3,1), rain_mm INT)
PARTITIONED BY (yr INT);

-- step: Fill one partition
-- check: partitions readings_by_year
-- check: table readings_by_year
INSERT OVERWRITE TABLE readings_by_year PARTITION (yr = 2021)
SELECT * FROM readings WHERE year(taken) = 2021;

-- step: Let Hive fill the rest
-- check: partitions readings_by_year
-- check: table readings_by_year
-- points: 2
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE readings_by_year PARTITION (yr)
SELECT station, taken, celsius, rain_mm, year(taken) FROM readings;

-- step: Read one partition
-- check: reads readings_by_year
SELECT station, sum(rain_mm) AS rain FROM readings_by_year WHERE yr = 2022 GROUP BY station;

-- step: Spread the rows over buckets
-- check: storage readings_bucketed
-- check: files /user/hive/warehouse/readings_bucketed
-- check: table readings_bucketed
-- points: 3
CREATE TABLE readings_bucketed (station INT, taken DATE, celsius DECIMAL(3,1), rain_mm INT)
CLUSTERED BY (station) INTO 4 BUCKETS;
INSERT OVERWRITE TABLE readings_bucketed SELECT * FROM readings;

-- step: Store it by column
-- check: storage readings_orc
-- check: table readings_orc
-- points: 2
CREATE TABLE readings_orc STORED AS ORC AS SELECT * FROM readings;

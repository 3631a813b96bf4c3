CREATE EXTERNAL TABLE readings (station INT, taken DATE, celsius DECIMAL(3,1), rain_mm INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '/data/weather';

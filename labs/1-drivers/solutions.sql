-- step: Create the drivers table
-- check: columns drivers
CREATE TABLE drivers (
  driver_id INT, name STRING, ssn BIGINT, location STRING, certified STRING, wage_plan STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');

-- step: Load the drivers
-- check: table drivers
-- check: files /user/maria_dev/drivers.csv
LOAD DATA INPATH '/user/maria_dev/drivers.csv' INTO TABLE drivers;

-- step: Create and load the timesheet
-- check: columns timesheet
-- check: table timesheet
-- points: 2
CREATE TABLE timesheet (driver_id INT, week INT, hours INT, miles INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
TBLPROPERTIES ('skip.header.line.count' = '1');
LOAD DATA INPATH '/user/maria_dev/timesheet.csv' INTO TABLE timesheet;

-- step: Find the uncertified drivers
SELECT driver_id, name FROM drivers WHERE certified = 'N';

-- step: Add up the year
-- points: 2
SELECT driver_id, sum(hours) AS total_hours, sum(miles) AS total_miles
FROM timesheet
GROUP BY driver_id;

-- step: Name the top five
-- check: rows ordered by total_miles
-- points: 3
SELECT d.name, sum(t.miles) AS total_miles
FROM drivers d JOIN timesheet t ON d.driver_id = t.driver_id
GROUP BY d.driver_id, d.name
ORDER BY total_miles DESC
LIMIT 5;

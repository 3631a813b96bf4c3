import { driversCsv, timesheetCsv } from './drivers.ts';
import { retailCsv } from './retail.ts';

interface SampleFile {
  readonly path: string;
  readonly generate: () => string[];
}

export interface Sample {
  readonly title: string;
  readonly description: string;
  readonly files: readonly SampleFile[];
  /** Makes the tables and asks them something. It overwrites nothing, so it can be run again. */
  readonly script: string;
}

export const SAMPLES: readonly Sample[] = [
  {
    title: 'Online retail',
    description: '100,000 invoice lines. Which countries spend the most?',
    files: [{ path: '/samples/retail/retail.csv', generate: () => [...retailCsv(100_000)] }],
    script: `-- A table is a folder of files, and a schema to read them by.
CREATE EXTERNAL TABLE IF NOT EXISTS sample_retail (
  invoice STRING, stock_code STRING, description STRING, quantity INT,
  unit_price DECIMAL(6,2), customer_id INT, country STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/samples/retail';

SELECT country, count(DISTINCT invoice) AS invoices, sum(quantity * unit_price) AS revenue
FROM sample_retail
GROUP BY country
ORDER BY revenue DESC;`,
  },
  {
    title: 'Truck drivers',
    description: '34 drivers and a year of timesheets. Who drove the farthest?',
    files: [
      { path: '/samples/drivers/drivers.csv', generate: () => [driversCsv()] },
      { path: '/samples/timesheet/timesheet.csv', generate: () => [timesheetCsv()] },
    ],
    script: `CREATE EXTERNAL TABLE IF NOT EXISTS sample_drivers (
  driver_id INT, name STRING, ssn BIGINT, location STRING, certified STRING, wage_plan STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/samples/drivers'
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE EXTERNAL TABLE IF NOT EXISTS sample_timesheet (driver_id INT, week INT, hours INT, miles INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/samples/timesheet'
TBLPROPERTIES ('skip.header.line.count' = '1');

SELECT d.driver_id, d.name, sum(t.hours) AS total_hours, sum(t.miles) AS total_miles
FROM sample_drivers d JOIN sample_timesheet t ON d.driver_id = t.driver_id
GROUP BY d.driver_id, d.name
ORDER BY total_miles DESC;`,
  },
];

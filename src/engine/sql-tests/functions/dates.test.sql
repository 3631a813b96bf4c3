select current_date, current_timestamp, unix_timestamp();
----
2024-02-29	2024-02-29 12:30:00	1709209800

# Only yyyy-MM-dd is a date, and a day out of range rolls over.
select to_date('12/31/2020'), to_date('2021-02-30'), year('2020-1-5 x'), hour('2020-01-05T07:08:09');
----
NULL	2021-03-02	2020	7
note: constant-gave-null
note: impossible-time

select from_unixtime(unix_timestamp(t, p)) from (select stack(7,
  '12/1/10 8:26', 'MM/dd/yy HH:mm',
  '1/1/50', 'M/d/yy',
  '20240229', 'yyyyMMdd',
  '12:05 am 3 MARCH 2021', 'h:mm a d MMM yyyy',
  '10/Oct/2000:13:55:36 -0700', 'dd/MMM/yyyy:HH:mm:ss Z',
  '2021-06-15', 'YYYY-MM-dd',
  '2021-06', 'yyyy-MM-dd') as (t, p)) times;
----
2010-12-01 08:26:00
1950-01-01 00:00:00
2024-02-29 00:00:00
2021-03-03 00:05:00
2000-10-10 20:55:36
2020-12-27 00:00:00
NULL
note: conversion-gave-null

# YYYY is the year of the week, and mm the minute.
select date_format('2020-12-30 00:07:00', 'YYYY-mm-dd'), date_format('2020-12-30', "EEE 'the' d''"), weekofyear('2021-01-03');
----
2021-07-30	Wed the 30'	53
note: date-pattern

select from_unixtime(0, 'yyyy-MM-ddTHH');
----
error: FAILED: Execution Error, java.lang.IllegalArgumentException: Illegal pattern character in 'yyyy-MM-ddTHH'

# The clocks skip 01:30 in March and repeat it in October.
select to_utc_timestamp('2021-03-28 01:30:00', 'Europe/London'), to_utc_timestamp('2021-10-31 01:30:00', 'Europe/London');
----
2021-03-28 01:30:00	2021-10-31 00:30:00

select add_months('2024-02-29', 1), date '2024-02-29' + interval 1 month, date '2024-02-29' + interval 1 day;
----
2024-03-31	2024-03-29	2024-03-01 00:00:00

# The hour of the day wins over that of the half day, and a weekday past 7 rolls into later weeks.
select unix_timestamp('23 11', 'H K'), from_unixtime(unix_timestamp('2024-02-29', 'YYYY-ww-u'));
----
82800	2024-02-05 00:00:00

select from_utc_timestamp('1900-01-01 12:00:00', 'EST');
----
1900-01-01 07:00:00

# An offset needs GMT before it, and a region its capitals.
select hour(from_utc_timestamp('2024-01-01 00:00:00', zone))
from (select explode(array('GMT+8', 'UTC+8', 'Europe/Rome', 'Europe/rome', 'JST', 'jst')) as zone) zones;
----
8
0
1
0
9
0

# Each letter for a zone reads its own spelling.
select unix_timestamp(t, p) from (select stack(7,
  '+0130', 'Z', '+01:30', 'Z', 'GMT+1:30', 'z', 'utc', 'z', '+0130', 'X', '+01:30', 'XXX', '+0130', 'XXX') as (t, p)) zones;
----
-5400
NULL
-5400
0
-3600
-5400
NULL
note: conversion-gave-null

# The clock stands at 12:30 UTC on 29 February.
set hive.local.time.zone;
select current_date, current_timestamp, unix_timestamp();
----
hive.local.time.zone=UTC
2024-02-29	2024-02-29 12:30:00	1709209800

set time zone Pacific/Auckland;
select current_date, current_timestamp, unix_timestamp(), unix_timestamp(current_timestamp);
----
2024-03-01	2024-03-01 01:30:00	1709209800	1709209800

SET TIME ZONE 'America/Los_Angeles';
select from_unixtime(0), unix_timestamp('1970-01-01 00:00:00'), unix_timestamp(date '1970-01-01'),
  from_unixtime(1720000000, 'yyyy-MM-dd HH:mm z zzzz Z X XXX'), date_format('2024-01-01 10:00:00', 'HH z');
----
1969-12-31 16:00:00	28800	28800	2024-07-03 02:46 PDT Pacific Daylight Time -0700 -07 -07:00	10 PST

# The clocks skip 2:30 in March, and show 1:30 twice in November.
select unix_timestamp('2024-03-10 02:30:00'), unix_timestamp('2024-11-03 01:30:00'),
  unix_timestamp('2024-11-03 01:30 PDT', 'yyyy-MM-dd HH:mm z');
----
1710066600	1730626200	1730622600

# A day begins at the zone's midnight, also where equal answers are remembered.
create table moments (s bigint);
insert into moments values (1704067200), (1704095999), (1704096000), (1704153599);
select from_unixtime(s, 'yyyy-MM-dd') from moments;
----
2023-12-31
2023-12-31
2024-01-01
2024-01-01

set hive.local.time.zone=GMT+05:30;
select from_unixtime(s, 'dd HH z') from moments;
----
01 05 GMT+05:30
01 13 GMT+05:30
01 13 GMT+05:30
02 05 GMT+05:30

# A TIMESTAMP has no zone, so its fields and casts stay as they are.
select hour(timestamp '2024-01-01 10:00:00'), cast(timestamp '1970-01-01 00:00:10' as int),
  from_utc_timestamp('2024-01-01 10:00:00', 'Europe/Rome');
----
10	10	2024-01-01 11:00:00

set time zone PST;
----
error: 'SET hive.local.time.zone=PST' FAILED because hive.local.time.zone expects a time zone: a region such as America/Los_Angeles, an offset such as GMT-8 or +05:30, UTC or LOCAL.

set time zone local;
select from_unixtime(0, 'HH z');
----
00 UTC

select unix_timestamp(concat('2024-01-15 12:00 ', zone), 'yyyy-MM-dd HH:mm z') - 1705320000
from (select explode(array('NZDT', 'SGT', 'Pacific Standard Time', 'central european summer time', 'IST', 'XYZ')) as zone) zones;
----
-46800
-28800
28800
-7200
-7200
NULL
note: conversion-gave-null

# A name that several zones share means the session's, if that is one of them.
set time zone Asia/Kolkata;
select unix_timestamp('2024-01-15 12:00 IST', 'yyyy-MM-dd HH:mm z') - 1705320000;
----
-19800

set time zone UTC
select 1;
----
error: FAILED: ParseException line 1:0 missing ';' after 'set time zone UTC'

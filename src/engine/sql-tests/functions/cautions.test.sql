@explained
select date_format('2024-12-30 15:04:05', 'YYYY-mm-DD hh:MM:SS');
----
2025-04-365 03:12:00
note: date-pattern
  In a date pattern, YYYY is the year that the week belongs to; the year is yyyy. DD is the day of the year; the day of the month is dd. MM is the month; the minute is mm. mm is the minute; the month is MM. hh runs from 1 to 12; the hour from 0 to 23 is HH. SS is the millisecond; the second is ss.
  fix: 'yyyy-MM-dd HH:mm:ss'

@explained
select unix_timestamp('12/31/2020', 'mm/dd/yyyy');
----
1580429520
note: date-pattern
  In a date pattern, mm is the minute; the month is MM.
  fix: 'MM/dd/yyyy'

# These mean what they say.
select date_format('2024-12-30 15:04:05', 'YYYY-ww'),
  date_format('2024-12-30 15:04:05', "yyyy-MM-dd'T'hh:mm a"),
  date_format('2024-12-30 15:04:05', 'yyyyMMddHHmmss.SSS'),
  date_format('2024-12-30 15:04:05', 'mm:ss');
----
2025-01	2024-12-30T03:04 PM	20241230150405.000	04:05

select date_format('2024-12-30', '%Y-%b');
----
NULL
note: date-pattern

select from_utc_timestamp('2024-12-30 15:04:05', 'Rome');
----
2024-12-30 15:04:05
note: unknown-zone

@explained
select split('a|b', '|');
----
["a","|","b",""]
note: regex-character
  '|' is read as a regular expression, where | has a meaning of its own. For the character itself, write two backslashes before it.
  fix: '\\|'

select regexp_replace('$5', '$', ''), split('a|b', '\\|');
----
$5	["a","b"]
note: regex-character

create table sales (day string, price string);
insert into sales values ('12/31/2020 8:26', '1,50'), ('1/2/2021 9:00', '2'), ('', '3');

@explained
select year(day), price * 2 from sales;
----
NULL	NULL
NULL	4.0
NULL	6.0
note: conversion-gave-null
  In 2 rows, day does not convert to DATE. The first is '12/31/2020 8:26'. Hive makes NULL of those. Read it with from_unixtime(unix_timestamp(day, 'MM/dd/yyyy HH:mm')).
note: conversion-gave-null
  In 1 row, price does not convert to DOUBLE. The first is '1,50'. Hive makes NULL of those.

@explained
select unix_timestamp(day, 'yyyy-MM-dd') from sales limit 1;
----
NULL
note: conversion-gave-null
  In 1 row, day does not fit unix_timestamp's pattern. The first is '12/31/2020 8:26'. Hive makes NULL of those. Read it with unix_timestamp(day, 'MM/dd/yyyy HH:mm').

# Nothing surprises in these.
select unix_timestamp(day, 'MM/dd/yyyy HH:mm'), nvl(cast(price as int), 0) from sales;
----
1609403160	0
1609578000	2
NULL	3

@explained
select from_utc_timestamp('2024-12-30 15:04:05', '+05:30');
----
2024-12-30 15:04:05
note: unknown-zone
  There is no time zone '+05:30', so Hive takes it as UTC. Zones have names such as 'Europe/Rome' or 'GMT+2'.
  fix: 'GMT+05:30'

@explained
select get_json_object('{"bee":1}', "$['bee']");
----
NULL
note: json-path
  Hive finds no key in brackets. A key follows a dot.
  fix: '$.bee'

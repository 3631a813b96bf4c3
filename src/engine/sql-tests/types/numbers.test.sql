create table numbers (i int, b bigint, m decimal(5,2), d double, s string);
insert into numbers values (2147483647, 9223372036854775807, 999.99, 1.005, '01');

@columns
select i + 1, b + 1, m * 2, m / 3, m + i, m + d, i / 0, s + 1 from numbers;
----
columns: _c0 int, _c1 bigint, _c2 decimal(7,2), _c3 decimal(9,6), _c4 decimal(13,2), _c5 double, _c6 double, _c7 double
-2147483648	-9223372036854775808	1999.98	333.330000	2147484646.99	1000.995	NULL	2.0
note: integer-overflow
note: integer-overflow

select cast(b as int), cast(d * 1e10 as int), cast(m as tinyint), cast(m as decimal(4,2)), cast(d as decimal(3,2)) from numbers;
----
-1	2147483647	NULL	NULL	1.01
note: integer-overflow
note: integer-overflow
note: conversion-gave-null
note: conversion-gave-null

select round(d, 2), bround(d, 2), round(m, 1), round(i, -1), floor(-m), trunc(m, -1), pmod(-m, 7) from numbers;
----
1.01	1.0	1000.0	-2147483646	-1000	990.000000000000000000	1.01

# = reads text as a number, but IN reads the number as text.
select s = 1, s in (1, 2) from numbers;
----
true	false

# A whole number is milliseconds; any other number is seconds.
select cast(1500 as timestamp), cast(1.5 as timestamp), cast(-0.25D as timestamp);
----
1970-01-01 00:00:01.5	1970-01-01 00:00:01.5	1969-12-31 23:59:59.75

set hive.compat=latest;
select i / 2 from numbers;
----
1073741823.500000

select pmod(7Y, 32767S), pmod(7, 2147483647), conv('', 16, 10);
----
7	-2147483642	0

@columns
select pmod(cast(m as decimal(38,2)), cast(d as decimal(38,10))) from numbers;
----
columns: _c0 decimal(38,10)
0.0150000000

# trunc gives a DECIMAL 18 places, but a constant has only the digits that it needs.
select trunc(x, 1), trunc(2.78, 1), case 1 when 1 then 3 else 0.25 end from (select explode(array(2.78)) as x) t;
----
2.700000000000000000	2.7	3

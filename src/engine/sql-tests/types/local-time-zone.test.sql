set time zone America/Los_Angeles;

@columns
select timestamplocaltz '2024-07-01 12:00:00 Europe/Rome' as rome, cast('2024-01-01 00:00:00.25' as timestamp with local time zone) as own;
----
columns: rome timestamp with local time zone, own timestamp with local time zone
2024-07-01 03:00:00.0 America/Los_Angeles	2024-01-01 00:00:00.25 America/Los_Angeles

select cast(text as timestamplocaltz) from (select explode(array('2024-07-01', '2024-07-01T12:00:00Z', '2024-07-01 12:00 +05:30',
  '2024-07-01 12:00:00.123456789 GMT+8', '2024-07-01 12:00:00 EDT', '2024-02-30 12:00:00', '2024-07-01 12:00:00 Mars/Olympus')) as text) texts;
----
2024-07-01 00:00:00.0 America/Los_Angeles
2024-07-01 05:00:00.0 America/Los_Angeles
2024-06-30 23:30:00.0 America/Los_Angeles
2024-06-30 21:00:00.123456789 America/Los_Angeles
2024-07-01 09:00:00.0 America/Los_Angeles
NULL
NULL

select timestamplocaltz 'noon';
----
error: FAILED: SemanticException Line 1:7 Unable to convert timestamplocaltz literal string to timestamplocaltz value.

select cast(1 as timestamplocaltz);
----
error: FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments '1': Cannot cast int to timestamp with local time zone

# The hour from 1:00 comes twice on this day.
create table calls (id int, at timestamp with local time zone);
insert into calls values (1, '2024-11-03 09:30:00 UTC'), (2, '2024-11-03 01:30:00'), (3, '2024-11-03 23:00:00'), (4, null);
describe calls;
----
id	int
at	timestamp with local time zone

@cat /user/hive/warehouse/calls/000000_0
----
1\x012024-11-03 09:30:00.0 UTC
2\x012024-11-03 08:30:00.0 UTC
3\x012024-11-04 07:00:00.0 UTC
4\x01\N

select id, at, cast(at as timestamp), cast(at as date), hour(at), unix_timestamp(at), to_epoch_milli(at), date_format(at, 'HH:mm z')
from calls order by at;
----
4	NULL	NULL	NULL	NULL	NULL	NULL	NULL
2	2024-11-03 01:30:00.0 America/Los_Angeles	2024-11-03 01:30:00	2024-11-03	1	1730622600	1730622600000	01:30 PDT
1	2024-11-03 01:30:00.0 America/Los_Angeles	2024-11-03 01:30:00	2024-11-03	1	1730626200	1730626200000	01:30 PST
3	2024-11-03 23:00:00.0 America/Los_Angeles	2024-11-03 23:00:00	2024-11-03	23	1730703600	1730703600000	23:00 PST

select floor(at to hour), floor(at to day), at + interval '1' hour, at - interval '6' month, at - timestamp '2024-11-03 00:00:00' from calls where id = 1;
----
2024-11-03 01:00:00.0 America/Los_Angeles	2024-11-03 00:00:00.0 America/Los_Angeles	2024-11-03 02:30:00.0 America/Los_Angeles	2024-05-03 01:30:00.0 America/Los_Angeles	0 02:30:00.000000000

select id from calls where at > '2024-11-03 01:30:00' and at < date '2024-11-04' and at <> timestamp '2024-11-03 23:00:00';
----
1

select min(at), max(at), count(distinct at), collect_list(at)[0] from calls;
----
2024-11-03 01:30:00.0 America/Los_Angeles	2024-11-03 23:00:00.0 America/Los_Angeles	3	2024-11-03 01:30:00.0 America/Los_Angeles

select id, count(*) over (order by at range between 3600 preceding and current row) from calls where at is not null order by id;
----
1	2
2	1
3	1

select array(at), named_struct('at', at), coalesce(at, date '2000-01-01'), concat('at ', at) from calls where id in (1, 4);
----
["2024-11-03 01:30:00.0 America/Los_Angeles"]	{"at":"2024-11-03 01:30:00.0 America/Los_Angeles"}	2024-11-03 01:30:00.0 America/Los_Angeles	at 2024-11-03 01:30:00.0 America/Los_Angeles
[null]	{"at":null}	2000-01-01 00:00:00.0 America/Los_Angeles	NULL

# Each format keeps the instants, and so does a table that is made in another zone.
create table in_orc stored as orc as select * from calls;
create table in_parquet stored as parquet as select * from calls;
create table in_avro stored as avro as select * from calls;
create table in_rcfile stored as rcfile as select * from calls;
create table in_json stored as jsonfile as select * from calls;
create view latest as select max(at) as at from calls;
----
note: not-in-hive-3

set time zone Asia/Tokyo;
select at, count(*) from (select at from calls union all select at from in_orc union all select at from in_parquet
  union all select at from in_avro union all select at from in_rcfile union all select at from in_json) copies group by at;
select * from latest;
----
NULL	6
2024-11-03 17:30:00.0 Asia/Tokyo	6
2024-11-03 18:30:00.0 Asia/Tokyo	6
2024-11-04 16:00:00.0 Asia/Tokyo	6
2024-11-04 16:00:00.0 Asia/Tokyo

select id from in_orc where at = '2024-11-03 18:30:00';
select a.id, b.id from in_parquet a join in_avro b on a.at = b.at where a.at = '2024-11-03 18:30:00';
----
1
1	1

create table changing (id int, at timestamplocaltz) stored as orc tblproperties ('transactional'='true');
insert into changing values (1, null);
update changing set at = '2024-01-01 09:00:00';
select to_epoch_milli(at), at from changing;
----
1704067200000	2024-01-01 09:00:00.0 Asia/Tokyo

# Text without a zone is read in the session's, however it was read before.
@file /in/bare.txt
2024-01-01 09:00:00

create external table bare (at timestamplocaltz) location '/in';
select unix_timestamp(at) from bare;
set time zone UTC;
select unix_timestamp(at), at from bare;
----
1704067200
1704099600	2024-01-01 09:00:00.0 UTC

show create table in_orc;
----
CREATE TABLE `in_orc`(
  `id` int,\x20
  `at` timestamp with local time zone)
ROW FORMAT SERDE\x20
  'org.apache.hadoop.hive.ql.io.orc.OrcSerde'\x20
STORED AS INPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat'\x20
OUTPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'
LOCATION
  'hdfs://localhost:8020/user/hive/warehouse/in_orc'
TBLPROPERTIES (
  'bucketing_version'='2',\x20
  'transient_lastDdlTime'='1709209800')

create table by_instant (id int) partitioned by (at timestamplocaltz);
----
error: FAILED: SemanticException Partition column at cannot be of type timestamp with local time zone

@explained
create table standard (at timestamp with time zone);
----
error: FAILED: ParseException line 1:41 mismatched input 'time' expecting LOCAL near 'with'
  Hive has TIMESTAMP, with no zone, and TIMESTAMP WITH LOCAL TIME ZONE.

create table visits (n int) partitioned by (year int, city string);
alter table visits add partition (year='007', city='Oslo') partition (city='Rome', year=2021);
alter table visits add if not exists partition (year=7, city='Oslo') partition (year=2022, city='a:b') location '/away';
show partitions visits;
----
year=2021/city=Rome
year=2022/city=a%3Ab
year=7/city=Oslo

show partitions visits partition (city='Rome');
----
year=2021/city=Rome

@explained
alter table visits add partition (year=7, city='Oslo');
alter table visits add partition (year=7);
alter table visits add partition (year=7, citty='Oslo');
alter table visits add partition (year='soon', city='Oslo');
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. AlreadyExistsException(message:Partition already exists: year=7/city=Oslo)
  ADD IF NOT EXISTS PARTITION passes over one that is there.
error: FAILED: ValidationFailureSemanticException partition spec {year=7} doesn't contain all (2) partition columns
  A partition of visits needs a value for year and city.
error: FAILED: ValidationFailureSemanticException Partition spec {year=7, citty=Oslo} contains non-partition columns
  Did you mean city?
  fix: city
error: FAILED: SemanticException [Error 10248]: Cannot add partition column year of type string as it cannot be converted to type int
  'soon' is not a value of that type.

insert into visits partition (year=2021, city='Rome') values (5);
alter table visits partition (year=2021, city='Rome') rename to partition (year=2020, city='Roma');
select * from visits;
----
5	2020	Roma

@ls /user/hive/warehouse/visits
----
year=2020/
year=2020/city=Roma/
year=2020/city=Roma/000000_0
year=7/
year=7/city=Oslo/

# Values compare by their type: 7 is less than 2020.
alter table visits drop partition (year < 2020), partition (city = 'nowhere');
show partitions visits;
----
year=2020/city=Roma
year=2022/city=a%3Ab

create table archive like visits;
alter table archive exchange partition (year=2020) with table visits;
alter table archive rename to history;
select * from history;
show partitions visits;
----
5	2020	Roma
year=2022/city=a%3Ab

@ls /user/hive/warehouse/history
----
year=2020/
year=2020/city=Roma/
year=2020/city=Roma/000000_0

alter table history partition column (year string);
alter table history partition column (city int);
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Exception while checking type conversion of existing partition values to int: Roma

# NULLs get a partition whose name a text column then holds.
set hive.exec.dynamic.partition.mode=nonstrict;
insert into visits partition (year, city) values (6, null, null);
select * from visits;
alter table visits drop partition (year='__HIVE_DEFAULT_PARTITION__');
select count(*) from visits;
----
6	NULL	__HIVE_DEFAULT_PARTITION__
0

@file /logs/day=1/a.txt
1

@file /logs/day=02/a.txt
2

create external table logs (n int) partitioned by (day int) location '/logs';
alter table logs add partition (day=3) location '/gone';
alter table logs partition (day=3) set location '/never';
msck table logs;
----
Partitions not in metastore:	logs:day=02	logs:day=1
Partitions missing from filesystem:	logs:day=3

msck repair table logs sync partitions;
select * from logs;
----
Partitions not in metastore:	logs:day=02	logs:day=1
Partitions missing from filesystem:	logs:day=3
Repair: Added partition to metastore logs:day=02
Repair: Added partition to metastore logs:day=1
Repair: Dropped partition from metastore logs:day=3
2	2
1	1

msck repair table logs;

@file /logs/tuesday/a.txt
3

@explained
msck repair table logs;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MSCK finds a path that is not a partition: /logs/tuesday
  A partition's files lie in a folder named day=VALUE, and /logs/tuesday does not fit. Rename or move, or use ALTER TABLE ... ADD PARTITION ... LOCATION.
  fix: SET hive.msck.path.validation=skip

set hive.msck.path.validation=skip;
msck repair table logs;
----
note: stray-folder

alter table logs drop partition (day=2);

@cat /logs/day=02/a.txt
----
2

set hive.metastore.partition.name.whitelist.pattern=\p{Digit};
alter table logs add partition (day=7);
alter table logs add partition (day=17);
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Partition value '17' contains a character not matched by whitelist pattern '\p{Digit}'.  (configure with hive.metastore.partition.name.whitelist.pattern))

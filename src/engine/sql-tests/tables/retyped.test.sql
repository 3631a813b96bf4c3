# Each format's reader has its own way from the stored type to the new one.
set hive.metastore.disallow.incompatible.col.type.changes=false;
create table numbers (f float, half double, huge double, digits varchar(5));
insert into numbers values (0.1, 2.5, 1e300, '3.5');
create table in_orc stored as orc as select * from numbers;
create table in_parquet stored as parquet as select * from numbers;
create table in_rcfile stored as rcfile as select * from numbers;
alter table numbers replace columns (f double, half int, huge float, digits int);
alter table in_orc replace columns (f double, half int, huge float, digits int);
alter table in_parquet replace columns (f double, half int, huge float, digits string);
alter table in_rcfile replace columns (f double, half int, huge float, digits int);
select * from numbers;
select * from in_orc;
select * from in_parquet;
select * from in_rcfile;
----
0.1	2	Infinity	3
note: value-cut
note: value-cut
0.1	2	Infinity	NULL
0.10000000149011612	NULL	NULL	3.5
0.1	2	Infinity	3

# The declared types come back when OpenCSVSerde goes.
create table quoted (id int, price double) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
alter table quoted change price price string;
describe quoted;
alter table quoted replace columns (id int);
alter table quoted set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
describe quoted;
----
note: csv-serde-strings
id	string	from deserializer
price	string	from deserializer
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Replace columns is not supported for table default.quoted. SerDe may be incompatible.
id	int
price	string

alter table quoted add columns (more int) cascade;
----
error: FAILED: SemanticException [Error 10410]: Alter table with non-partitioned table does not support cascade

# CREATE TABLE ... AS may select what a list of columns may not name.
create table totals as select half, count(*) n, grouping__id from numbers group by half with rollup;
describe totals;
select * from totals;
select `grouping__id` from totals;
create table listed (grouping__id int);
----
note: value-cut
half	int
n	bigint
grouping__id	bigint
NULL	1	1
2	1	0
1
0
error: FAILED: SemanticException [Error 10328]: Invalid column name: grouping__id

# A dynamic partition column that the list leaves out is NULL, like any other.
set hive.exec.dynamic.partition.mode=nonstrict;
create table visits (n int, who string) partitioned by (day int, place string);
insert into visits partition (day, place) (place, n) values ('north', 1);
insert into visits partition (day=2, place) (who) values ('Ann');
insert into visits partition (day=2, place) (who) values ('Ann', 'south');
show partitions visits;
----
error: FAILED: SemanticException Expected 1 columns for insclause-0/default@visits; select produces 2 columns.
day=2/place=__HIVE_DEFAULT_PARTITION__
day=__HIVE_DEFAULT_PARTITION__/place=north

# Without FROM, a DECIMAL constant prints with its own digits.
select cast('1' as decimal(10,2));
select cast('1' as decimal(10,2)) from quoted union all select cast('1' as decimal(10,2)) from in_orc;
----
1
1.00
note: empty-table

# A partition takes the SerDe properties that it lacks from its table, and so does a table made LIKE it.
@file /in/pairs.csv
1,Ann

create table pairs (id int, name string) partitioned by (day int);
load data inpath '/in/pairs.csv' into table pairs partition (day=1);
alter table pairs set serdeproperties ('field.delim'=',');
insert into pairs partition (day=1) values (2, 'Bo');
select * from pairs;
----
note: load-moved-file
2	Bo	1
1	Ann	1

create table alike like pairs stored as textfile;
insert into alike partition (day=1) values (3, 'Cy');

@cat /user/hive/warehouse/alike/day=1/000000_0
----
3,Cy

# CASCADE reaches the partitions only if the table's columns change. The note's way does reach them.
create table behind (n int) partitioned by (y int);
alter table behind add partition (y=1);
alter table behind change n n bigint;

@explained
alter table behind change n n bigint cascade;
describe behind partition (y=1);
----
note: columns-without-cascade
  behind has these columns already, so CASCADE did nothing, and left the old columns to 1 partition. Run it without CASCADE, and with PARTITION (y) after the table's name.
n	int
y	int
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
y	int

alter table behind partition (y) change n n bigint;
describe behind partition (y=1);
alter table behind change n n bigint cascade;
----
n	bigint
y	int
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
y	int

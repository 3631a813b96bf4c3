create table raw (amount int, shop string, day int);
insert into raw values (1, 'north', 1), (2, 'a/b', 2), (3, 'north', 2), (4, null, 1), (5, '', 1), (6, 'north', 1);
create table sales (amount int) partitioned by (shop string, day int);

@explained
insert into sales partition (shop, day) select * from raw;
----
error: FAILED: SemanticException [Error 10096]: Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict
  Every value of shop in the rows would become a partition, and by default Hive guards against making thousands by mistake. Allow it with SET, or name one partition: PARTITION (shop='...').
  fix: SET hive.exec.dynamic.partition.mode=nonstrict;

insert into sales partition (shop, day=1) select amount, shop from raw;
----
error: FAILED: SemanticException [Error 10094]: Line 1:18 Dynamic partition cannot be the parent of a static partition

insert into sales partition (day) select amount, day from raw;
----
error: FAILED: SemanticException [Error 10125]: Partition columns in partition specification are not the same as that defined in the table schema. The names and orders have to be exactly the same.

insert into sales partition (shop='south', day='07') values (9);
insert into sales partition (shop='west', day) select amount, day from raw where amount < 3;
show partitions sales;
----
shop=south/day=7
shop=west/day=1
shop=west/day=2

# NULL and the empty string share the default partition, and its one file.
set hive.exec.dynamic.partition.mode=nonstrict;
insert into sales select * from raw;

@ls /user/hive/warehouse/sales
----
shop=__HIVE_DEFAULT_PARTITION__/
shop=__HIVE_DEFAULT_PARTITION__/day=1/
shop=__HIVE_DEFAULT_PARTITION__/day=1/000000_0
shop=a%2Fb/
shop=a%2Fb/day=2/
shop=a%2Fb/day=2/000000_0
shop=north/
shop=north/day=1/
shop=north/day=1/000000_0
shop=north/day=2/
shop=north/day=2/000000_0
shop=south/
shop=south/day=7/
shop=south/day=7/000000_0
shop=west/
shop=west/day=1/
shop=west/day=1/000000_0
shop=west/day=2/
shop=west/day=2/000000_0

# OVERWRITE replaces only the partitions that it has rows for, but a static one even with none.
insert overwrite table sales partition (shop, day) values (100, 'north', 1);
insert overwrite table sales partition (shop='south', day=7) select 1 from raw where false;
insert overwrite table sales partition (shop='north', day=2) if not exists select 200;
select * from sales where shop in ('north', 'south');
----
100	north	1
3	north	2

# New files take the format of the partition that they join, or the table's if they replace it.
alter table sales set fileformat orc;
insert into sales partition (shop='west', day=1) values (11);
insert overwrite table sales partition (shop='west', day=2) values (12);
select * from sales where shop = 'west';
----
1	west	1
11	west	1
12	west	2

set hive.exec.max.dynamic.partitions.pernode=2;

@explained
insert overwrite table sales select amount, 'east', amount from raw;
----
error: FAILED: Execution Error, return code 2: [Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions. The maximum number of dynamic partitions is controlled by hive.exec.max.dynamic.partitions and hive.exec.max.dynamic.partitions.pernode. Maximum was set to 2
  The rows have more than 2 different partition values. Hive takes those from the last columns of the SELECT, whatever their names; if they are the right ones, raise the limit. Nothing was written.
  fix: SET hive.exec.max.dynamic.partitions=200;\x0aSET hive.exec.max.dynamic.partitions.pernode=200;

select count(*) from sales where shop = 'east';
----
0

@file /in/more.txt
7\x013
8\x014

create table loaded (amount int) partitioned by (shop string, day int);
load data inpath '/in/more.txt' into table loaded partition (shop='east', day);
select * from loaded;
----
note: load-as-insert
7	east	3
8	east	4

# As in Hive, a partition does not see a column that was added without CASCADE.
alter table loaded add columns (tax int);
insert overwrite table loaded partition (shop='east', day=3) values (7, 1);
select * from loaded where day = 3;
----
note: columns-without-cascade
note: partition-has-old-columns
7	NULL	east	3
note: extra-fields

# As an argument, a star leaves out partition columns.
select struct(*) from sales where shop = 'north' and day = 1;
----
{"col1":100}

# A dynamic INSERT INTO fills an immutable table only while it has no partition.
reset;
set hive.exec.dynamic.partition.mode=nonstrict;
create table sealed (n int) partitioned by (y int, m int) tblproperties ('immutable'='true');
insert into sealed partition (y, m) values (1, 2024, 1);
insert into sealed partition (y, m) values (2, 2024, 1);
insert into sealed partition (y=2025, m) values (3, 1);
insert into sealed partition (y=2025, m=1) values (4);
insert overwrite table sealed partition (y, m) values (5, 2024, 1);
select * from sealed;
----
error: FAILED: SemanticException [Error 10256]: Inserting into a non-empty immutable table is not allowed sealed
error: FAILED: SemanticException [Error 10256]: Inserting into a non-empty immutable table is not allowed sealed
5	2024	1
4	2025	1

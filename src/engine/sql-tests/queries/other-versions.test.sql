create database apiary;
create table apiary.frames (id int, honey int);
insert into apiary.frames values (1, null), (2, 5), (3, null), (4, 7);
use apiary;

select last_value(honey) ignore nulls over (order by id), first_value(honey ignore nulls) over (order by id),
  last_value(honey) respect nulls over (order by id)
from frames;
----
NULL	NULL	NULL
5	5	5
5	5	NULL
7	5	7
note: not-in-hive-3
note: not-in-hive-3
note: not-in-hive-3

select count(*) ignore from frames;
----
4

select apiary.frames.honey from apiary.frames where id = 2;
----
5
note: not-in-hive-3

select default.frames.honey from apiary.frames;
----
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'default': (possible column names are: id, honey)

describe frames.honey;
----
honey	int	from deserializer
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"honey\":\"true\",\"id\":\"true\"}}	NULL
note: not-in-hive-3

@columns
create view doubled as select id as `_c1`, honey * 2 from frames;
select * from doubled where `_c1` = 2;
----
columns: doubled._c1 int, doubled._c1_1 int
2	10

@file /in/frames.txt
9\x013

create table packed (id int, honey int) stored as orc;
load data inpath '/in/frames.txt' into table packed
  inputformat 'org.apache.hadoop.mapred.TextInputFormat' serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
select * from packed;
----
note: load-as-insert
9	3

set hive.default.nulls.last=true;
select n, row_number() over (order by n desc) from (select explode(array(2, null, 1)) n) t order by n;
----
1	3
2	2
NULL	1

@explained
set hive.session.silent.mode=true;
----
note: unknown-setting
  Skep does not know hive.session.silent.mode, so it changes nothing here. It may change what Hive does. SET -v lists the settings that Skep follows.

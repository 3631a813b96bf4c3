create table bees (id int, name string);
describe bees id;
insert into bees values (1, 'Ann'), (5, null);
describe formatted bees id;
----
id	int	from deserializer
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"id\":\"true\",\"name\":\"true\"}}	NULL
col_name	id	NULL
data_type	int	NULL
min	1	NULL
max	5	NULL
num_nulls	0	NULL
distinct_count	2	NULL
avg_col_len		NULL
max_col_len		NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment	from deserializer	NULL
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"id\":\"true\",\"name\":\"true\"}}	NULL

# LOAD leaves no statistics, and ANALYZE brings back those that it is asked for.
@file /in/more.txt
7

load data inpath '/in/more.txt' into table bees;
describe bees id;
analyze table bees compute statistics for columns name;
describe extended bees id;
----
note: load-moved-file
id	int	from deserializer
note: wrong-delimiter
id	int	from deserializer
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"name\":\"true\"}}	NULL

create table copied as select * from bees;
describe copied id;
----
note: wrong-delimiter
id	int	from deserializer
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\"}	NULL

create table visits (n int, who struct<Name:string, tags:array<int>>) partitioned by (day int);
alter table visits add partition (day=10) partition (day=9);
describe visits who;
describe visits partition (day=9) who.tags.$elem$;
describe visits day;
describe formatted visits day;
----
name	string	from deserializer
tags	array<int>	from deserializer
$elem$	int	from deserializer
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. cannot find field day from [0:n, 1:who]
col_name	day	NULL
data_type	int	NULL
min	9	NULL
max	10	NULL
num_nulls	0	NULL
distinct_count	2	NULL
avg_col_len		NULL
max_col_len		NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment		NULL
COLUMN_STATS_ACCURATE	{\"COLUMN_STATS\":{\"day\":\"true\"}}	NULL

# The statistics of all partitions, and of one.
create table weights (grams double) partitioned by (day int);
insert into weights partition (day=1) values (1.5);
insert into weights partition (day=2) values (4), (null);
describe formatted weights grams;
describe formatted weights partition (day=1) grams;
----
col_name	grams	NULL
data_type	double	NULL
min	1.5	NULL
max	4.0	NULL
num_nulls	1	NULL
distinct_count	2	NULL
avg_col_len		NULL
max_col_len		NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment	from deserializer	NULL
COLUMN_STATS_ACCURATE	{\"COLUMN_STATS\":{\"grams\":\"true\"}}	NULL
col_name	grams	NULL
data_type	double	NULL
min	1.5	NULL
max	1.5	NULL
num_nulls	0	NULL
distinct_count	1	NULL
avg_col_len		NULL
max_col_len		NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment	from deserializer	NULL

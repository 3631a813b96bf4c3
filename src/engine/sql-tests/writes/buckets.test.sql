create table numbers (n int);
insert into numbers values (1), (2), (4), (5), (7), (10), (null);

# By Hive's first hash, an INT is its own hash. An empty bucket has a file too.
create table old (n int) clustered by (n) sorted by (n desc) into 3 buckets tblproperties ('bucketing_version'='1');
insert into old select * from numbers where n > 0;
select regexp_extract(input__file__name, '[^/]+$', 0), n from old;
----
000001_0	10
000001_0	7
000001_0	4
000001_0	1
000002_0	5
000002_0	2

@ls /user/hive/warehouse/old
----
000000_0
000001_0
000002_0

# A sample of a bucket is that bucket's file.
create table new (n int) clustered by (n) into 2 buckets;
insert into new select * from numbers;
select regexp_extract(input__file__name, '[^/]+$', 0), n from new tablesample (bucket 2 out of 2);
select count(*) from new where input__file__name like '%1_0';
----
000001_0	1
000001_0	4
000001_0	5
3

# Each reducer writes a file.
set mapreduce.job.reduces=3;
create table spread as select n from numbers where n > 0 distribute by n sort by n;
select regexp_extract(input__file__name, '[^/]+$', 0), n from spread;
----
000001_0	1
000001_0	4
000001_0	7
000001_0	10
000002_0	2
000002_0	5

insert overwrite table spread select n % 3 from numbers where n > 0 group by n % 3;

@ls /user/hive/warehouse/spread
----
000000_0
000001_0
000002_0

insert overwrite table spread select n from numbers order by n;

@ls /user/hive/warehouse/spread
----
000000_0

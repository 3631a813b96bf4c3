create table visits (n int) partitioned by (day int);
insert into visits partition (day=1) values (1);
insert into visits partition (day=2) values (2);
create table plain as select 1 n;
set hive.mapred.mode=strict;

# A test of a partition column is enough, even if it leaves no partition out.
select * from visits where day = 1 or n = 2;
----
1	1
2	2

# One that also reads another column is not.
select * from visits where day = n;
select * from visits where day = n or n = 2;
----
error: FAILED: SemanticException [Error 10056]: Queries against partitioned tables without a partition filter are disabled for safety reasons.
error: FAILED: SemanticException [Error 10056]: Queries against partitioned tables without a partition filter are disabled for safety reasons.

# An outer join without an equality is a Cartesian product too.
select * from plain a left join plain b;
select * from plain a full join plain b on a.n < b.n;
select * from plain a left join plain b on a.n = b.n;
select * from plain a left join (select max(n) from plain) b;
----
error: FAILED: SemanticException Cartesian products are disabled for safety reasons.
error: FAILED: SemanticException Cartesian products are disabled for safety reasons.
1	1
1	1

# The mode of dynamic partitions is checked before their switch.
set hive.exec.dynamic.partition=false;
insert into visits partition (day) values (3, 3);
set hive.exec.dynamic.partition.mode=nonstrict;
insert into visits partition (day) values (3, 3);
----
error: FAILED: SemanticException [Error 10096]: Dynamic partition strict mode requires at least one static partition column. To turn this off set hive.exec.dynamic.partition.mode=nonstrict
error: FAILED: SemanticException Dynamic partition is disabled. Either enable it by setting hive.exec.dynamic.partition=true or specify partition column values

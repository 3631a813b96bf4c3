create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

@columns
select id from keepers where id < 3 union all select 2.5;
----
columns: _u1.id decimal(11,1)
1.0
2.0
2.5

select frames from hives union select 9;
----
8
9
10
12

select frames from hives intersect all select frames from hives where id > 11 order by frames;
----
10
10
12

select frames from hives except all select frames from hives where id > 12 order by frames;
----
8
10
12

select keeper from hives except select id from keepers;
----
NULL

select id from keepers union all select id from hives order by id desc limit 2;
----
14
13

select id from keepers where id = 1 union all select name from keepers where id = 1;
----
1
Ada
note: not-in-hive-3

select id from keepers union all select id, frames from hives;
----
error: FAILED: SemanticException Line 1:33 Schema of both sides of union should match.

# Branches that read one table run in one mapper, so their rows alternate.
@optimized
select name from keepers where id < 3 union all select 'hive' from hives where id = 10 union all select town from keepers where id > 1;
----
Ada
Bo
Diss
Ely
NULL
hive

create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

# Groups come in the order of their keys.
select town, count(*) from keepers group by town;
----
NULL	1
Diss	1
Ely	2

select keeper, sum(frames) as frames from hives group by keeper having frames > 10 order by max(id) desc;
----
2	22
1	20

select frames div 5 + 1, count(distinct keeper) from hives group by frames div 5;
----
2	1
3	2

select count(*), max(id) from hives where id > 99;
----
0	NULL

select keeper, frames, count(*), grouping__id, grouping(frames) from hives where keeper = 1 group by keeper, frames with cube;
----
NULL	NULL	2	3	1
NULL	8	1	2	0
NULL	12	1	2	0
1	NULL	2	1	1
1	8	1	0	0
1	12	1	0	0

select keeper, frames, count(*) from hives where keeper = 2 group by keeper, frames grouping sets (keeper, frames);
----
NULL	10	1
NULL	12	1
2	NULL	2

# The grand total is there even when no row is.
select keeper, count(*), sum(frames) from hives where id > 99 group by rollup (keeper);
----
NULL	0	NULL

@explained
select town, count(*) from keepers group by 1;
----
error: FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'town'
  Hive takes a number in GROUP BY as a constant, not as a position, until you run SET hive.groupby.position.alias=true;
  fix: SET hive.groupby.position.alias=true;

set hive.groupby.position.alias=true;
select town, count(*) from keepers group by 1;
----
NULL	1
Diss	1
Ely	2

select k.name from keepers k group by k.town;
----
error: FAILED: SemanticException [Error 10002]: Line 1:9 Invalid column reference 'name'

@explained
select town from keepers where count(*) > 1;
----
error: FAILED: SemanticException [Error 10128]: Line 1:31 Not yet supported place for UDAF 'count'
  An aggregate cannot stand in WHERE. WHERE sees single rows. A condition on a group belongs in HAVING.

select name from keepers having id > 1;
----
error: FAILED: SemanticException Line 1:32 HAVING specified without GROUP BY

select distinct town, count(*) from keepers;
----
error: FAILED: SemanticException [Error 10128]: Line 1:0 Not yet supported place for UDAF

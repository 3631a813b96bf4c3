create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

select id, rank() over w, sum(frames) over w, sum(frames) over (w rows between 1 preceding and current row) from hives window w as (order by frames, id) order by id;
----
10	1	8	8
11	4	40	22
12	2	18	18
13	3	28	20
14	5	52	24

select id, count(*) over (order by frames range between 2 preceding and current row) from hives order by id;
----
10	1
11	4
12	3
13	3
14	4

select keeper, sum(frames) as total, rank() over (order by total desc) from hives group by keeper order by keeper;
----
NULL	10	3
1	20	2
2	22	1

select id, sum(lag(frames, 1, 0)) over (order by id) from hives;
----
10	0
11	8
12	20
13	30
14	40

select id from hives qualify row_number() over (partition by keeper order by frames desc) = 1 order by id;
----
11
13
14
note: not-in-hive-3

select rank() from hives;
----
error: FAILED: SemanticException [Error 10247]: Line 1:7 Missing over clause for function : rank

select id from hives where rank() over (order by id) = 1;
----
error: FAILED: SemanticException [Error 10002]: Line 1:27 Invalid column reference 'rank'

select sum(id) over nowhere from hives;
----
error: FAILED: SemanticException Line 1:20 Window Spec=[Name='nowhere'] refers to an unknown source

select sum(id) over (order by id, frames range between 1 preceding and current row) from hives;
----
error: FAILED: SemanticException Line 1:20 Range value based Window Frame can have only 1 Sort Key

# Over a window, avg skips text that is no number.
select avg(x) over () from (values ('4'), ('four')) v(x);
----
4.0
4.0
note: conversion-gave-null

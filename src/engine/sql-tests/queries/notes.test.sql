create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

@explained
select id from hives sort by id desc;
----
14
13
12
11
10
note: sort-by-one-reducer
  SORT BY sorts the rows of each reducer, not the whole result. This query had one reducer, so it looks like ORDER BY. To see the difference, run SET mapreduce.job.reduces=3; and try again.
  fix: SET mapreduce.job.reduces=3;

select id from hives order by id desc limit 1;
----
14

@explained
set mapreduce.job.reduces=2;
select id from hives sort by id desc;
----
11
10
14
13
12
note: sort-by-is-partial
  SORT BY sorted the rows of each of the 2 reducers by themselves, so the result as a whole is not in order. ORDER BY sorts all of it.
  fix: ORDER BY

select id, keeper from hives distribute by keeper sort by id desc;
----
14	2
13	NULL
12	2
11	1
10	1

# A LIMIT brings the reducers' first rows together, and sorts them again.
select id from hives sort by id desc limit 2;
----
14
13

create table weights (kilos string, code string);
insert into weights values ('9', '007'), ('10', '012'), ('25', '100');

@explained
select kilos from weights order by kilos;
----
10
25
9
note: numbers-as-text
  kilos holds numbers but is text, which is compared letter by letter: '25' comes before '9'. CAST it to compare the numbers.
  fix: CAST(kilos AS BIGINT)

select max(kilos) from weights;
----
9
note: numbers-as-text

select kilos from weights where kilos > '20';
----
9
25
note: numbers-as-text

select kilos from weights where kilos > 20;
----
25

select code from weights order by code desc;
----
100
012
007

select name from keepers order by name limit 1;
----
Ada

select case town when null then 'none' else town end from keepers where id = 4;
----
NULL
note: equals-null

select * from (select id from hives order by id desc) h limit 1;
----
14
note: order-in-subquery

select count(*) from keepers natural join hives;
----
20
note: natural-join

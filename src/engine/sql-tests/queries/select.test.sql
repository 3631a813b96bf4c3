create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

# A column keeps the table that it was written with, and an expression is named by its place.
@columns
select *, k.id, name, id + 1, upper(name) as loud from keepers k limit 1;
----
columns: k.id int, k.name string, k.town string, k.id int, name string, _c3 int, loud string
1	Ada	Ely	1	Ada	2	ADA

@columns
select 1, 3000000000, 1.50, 1e2, 7Y, 2.0BD, 99999999999999999999, date '2024-02-29', null;
----
columns: _c0 int, _c1 bigint, _c2 decimal(2,1), _c3 double, _c4 tinyint, _c5 decimal(1,0), _c6 decimal(20,0), _c7 date, _c8 void
1	3000000000	1.5	100.0	7	2	99999999999999999999	2024-02-29	NULL

select name from keepers order by town desc nulls first, id desc;
----
Di
Cy
Ada
Bo

select name, id from keepers order by 2 desc limit 1, 2;
----
Cy	3
Bo	2

select distinct town from keepers;
----
NULL
Diss
Ely

select distinct town from keepers order by id;
----
error: FAILED: SemanticException [Error 10004]: Line 1:43 Invalid table alias or column reference 'id': (possible column names are: town)

select case frames when 8 then 'small' when 12 then 'large' end, frames between 9 and '10' from hives;
----
small	false
large	false
NULL	true
NULL	true
large	false

select s.x, l.x from (select named_struct('x', 1) s, array(named_struct('x', 2), named_struct('x', 3)) l) t;
----
1	[2,3]

with ely as (select * from named where town = 'Ely'), named as (select name, town from keepers) select * from ely;
----
Ada	Ely
Cy	Ely

with again as (select * from again) select * from again;
----
error: FAILED: SemanticException Line 1:29 Recursive cte again detected

select * from (select id, name as id from keepers) k;
----
error: FAILED: SemanticException [Error 10007]: Line 1:51 Ambiguous column reference id in k

select count(*) from (select * from keepers k join hives h on h.keeper = k.id) j;
----
4

select id from (select * from keepers k join hives h on h.keeper = k.id) j;
----
error: FAILED: SemanticException [Error 10007]: Line 1:7 Ambiguous column reference id in j

@columns
set hive.support.quoted.identifiers=none;
select `(id)?+.+` from keepers limit 1;
----
columns: keepers.name string, keepers.town string
Ada	Ely

select k.name, l.pos, l.letter from keepers k lateral view posexplode(array('a', 'b')) l as pos, letter where id = 1;
----
Ada	0	a
Ada	1	b

select name, x from keepers lateral view outer explode(if(id = 1, array(7), null)) l as x where id < 3;
----
Ada	7
Bo	NULL

select explode(map('a', 1)) as (k, v);
----
a	1

select explode(array(1)), name from keepers;
----
error: FAILED: SemanticException Line 1:26 Only a single expression in the SELECT clause is supported with UDTF's

select transform(id, name, town) using 'cat' from keepers limit 1;
----
1	Ada	Ely

select name from keepers tablesample (2 rows);
----
Ada
Bo

# The buckets of a sample share out the rows.
select count(*) from (
  select id from hives tablesample (bucket 1 out of 2 on id) union all select id from hives tablesample (bucket 2 out of 2 on id)
) h;
----
5

select * from hives tablesample (bucket 1 out of 2);
----
error: FAILED: SemanticException [Error 10060]: Line 1:20 Sampling expression needed for non-bucketed table hives

create temporary macro twice(x int) x * 2;
select twice(frames) from hives where twice(id) = 20;
----
16

# Beside a column, a quoted constant is read in the column's type.
create table codes (code char(4), ratio float, big bigint);
insert into codes values ('ab', 1.1, 9007199254740992);
select code = 'ab  ', ratio = '1.1', big = '9007199254740993', big < '1e20' from codes;
----
true	true	false	true

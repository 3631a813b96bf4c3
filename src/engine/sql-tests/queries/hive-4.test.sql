create table marks as select stack(7, 'a', 1, 10, 'a', 2, null, 'a', 3, 30, 'a', 4, null, 'a', 5, 20, 'b', 1, 40, 'b', 2, 40) as (k, n, x);

select n, lag(x) ignore nulls over w, lag(x, 2, -1) ignore nulls over w, lead(x ignore nulls) over w, lead(x, 0) ignore nulls over w,
  lag(x) respect nulls over w from marks where k = 'a' window w as (partition by k order by n);
----
1	NULL	-1	30	10	NULL
2	10	-1	30	NULL	10
3	10	-1	20	30	NULL
4	30	10	20	NULL	30
5	30	10	NULL	20	NULL
note: not-in-hive-3
note: not-in-hive-3

select sum(x) ignore nulls from marks;
----
error: FAILED: ParseException line 1:14 cannot ignore NULLs in 'sum'

select k, percentile_cont(0.25) within group (order by x), percentile_cont(0.25) within group (order by x desc),
  percentile_disc(0.25) within group (order by x), percentile_disc(array(0, 1)) within group (order by x desc), percentile_cont(x, 0.5)
from marks group by k;
----
a	15.0	25.0	20.0	[30.0,10.0]	20.0
b	40.0	40.0	40.0	[40.0,40.0]	40.0
note: not-in-hive-3

select distinct k, percentile_cont(0.5) within group (order by x / 4) over (partition by k) from marks order by k;
----
a	5.0
b	10.0
note: not-in-hive-3

# NULLs come first, unless the key says otherwise.
select rank(30) within group (order by x), dense_rank(30) within group (order by x), percent_rank(30) within group (order by x nulls last),
  cume_dist(30) within group (order by x desc), rank('a', 25.5) within group (order by k, x desc), rank(null) within group (order by x nulls last)
from marks;
----
5	4	0.2857142857142857	0.5	2	6
note: not-in-hive-3

select rank(1) within group (order by x), cume_dist(1) within group (order by x), percentile_disc(0.5) within group (order by x) from marks where false;
----
1	1.0	NULL
note: not-in-hive-3

select rank(n) within group (order by x) from marks;
----
error: FAILED: SemanticException [Error 10016]: Line 1:12 Argument type mismatch 'n': The value must be a constant

@explained
select rank(1, 2) within group (order by x) from marks;
----
error: FAILED: ParseException line 1:18 cannot apply WITHIN GROUP to 'rank'
  Give rank one value for each key of the ORDER BY.

@explained
select sum(x) within group (order by x) from marks;
----
error: FAILED: ParseException line 1:14 cannot apply WITHIN GROUP to 'sum'
  It goes with percentile_cont, percentile_disc, rank, dense_rank, percent_rank and cume_dist.

select percentile_cont(2) within group (order by x) from marks;
----
error: FAILED: SemanticException [Error 10016]: Line 1:23 Argument type mismatch '2': A percentile is written as a fraction from 0 to 1, such as 0.5 for the median

select k, percentile_cont(0.5) within group (order by k) from marks group by k;
----
error: FAILED: SemanticException [Error 10016]: Line 1:54 Argument type mismatch 'k': Argument 1 must be a number, not STRING

# `within` is still a name.
select count(*) within from marks within group by k;
----
5
2

select trim(leading '0' from '00700'), trim(trailing '0' from '00700'), trim(both from ' a '), trim('x' from 'xax'), trim(from ' b');
----
700	007	a	a	b
note: not-in-hive-3

select json_read('{"Name":"Ann","tags":["a"],"at":{"x":1.5}}', 'struct<name:string,tags:array<string>,at:map<string,double>,age:int>'),
  json_read(' ', 'array<int>'), json_read(null, 'int');
----
{"name":"Ann","tags":["a"],"at":{"x":1.5},"age":null}	NULL	NULL

select json_read('[1, "two"]', 'array<int>');
----
error: FAILED: Execution Error, Error parsing json: two is not of type int

select json_read('[1', 'array<int>');
----
error: FAILED: Execution Error, Error parsing json: [1 is not JSON

select json_read('[]', 'list of int');
----
error: FAILED: SemanticException [Error 10014]: Line 1:23 Wrong arguments ''list of int'': Argument 2 must name a type, such as 'array<struct<a:int>>'

select array_remove(array(1, null, 2, 1), 1), array_remove(array(1, 2), null), array_position(array(1.5, 2), 2), array_append(array('a'), null);
----
[null,2]	NULL	2	["a",null]

select deserialize('plain', 'gzip');
----
error: FAILED: Execution Error, 'plain' is not gzip in Base64

@file file:///tmp/keys.txt
b
c

select k, in_file(k, '/tmp/keys.txt') from marks where n = 1;
----
a	false
b	true

@file file:///tmp/keys.txt
a

add file /tmp/keys.txt;
create view listed as select k from marks where n = 1 and in_file(k, './keys.txt');
select * from listed;
----
a

select in_file('a', '/tmp/none.txt');
----
error: FAILED: SemanticException [Error 10014]: Line 1:20 Wrong arguments ''/tmp/none.txt'': /tmp/none.txt does not exist

create table members (id bigint default surrogate_key(), name string) stored as orc tblproperties ('transactional'='true');
insert into members (name) values ('Ann'), ('Bo');
insert into members values (default, 'Cy'), (default, 'Di');
merge into members using (select 'Ed' as name) s on members.name = s.name when not matched then insert values (default, s.name);
insert into members select surrogate_key(), k from marks where n = 1;
select * from members order by id;
----
1099511627776	Ann
1099511627777	Bo
2199023255552	Cy
2199023255553	Di
3298534883328	Ed
4398046511104	a
4398046511105	b

select surrogate_key();
----
error: FAILED: Execution Error, Could not obtain Write ID for the surrogate_key function

create managed table plain (b int, a int);
show extended tables like 'p*|l*';
show sorted columns in plain;
----
note: not-in-hive-3
listed	VIRTUAL_VIEW
plain	MANAGED_TABLE
note: not-in-hive-3
a
b
note: not-in-hive-3

@explained
select date_format('2020-01-01', 'uuuu-MM-dd');
----
0003-01-01
note: date-pattern
  In a date pattern, u is the number of the weekday, and the year only in Hive 4; yyyy is the year in both.
  fix: 'yyyy-MM-dd'

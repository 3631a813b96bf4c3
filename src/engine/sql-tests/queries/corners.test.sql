create table hives (id int, yard string, kilos int);
insert into hives values (1, 'north', 5), (2, 'north', null), (3, 'south', 7), (null, 'west', 7);

# A long run of parentheses holds all that a short one does.
select ((((((((((((id + 1) * 2) - 1)))))))))), ((((((((((array(id))[0], yard).col2)))))))),
  (((((((((((select max(id) from hives) + 1))))))))))
from hives where ((((((((((id = 9 or id = 8) or id = 7) and true) or id = 3) and yard in ('south')) is not false))))) and id > 0;
----
7	south	4

select ((((((((((1 + 2)))))))));
----
error: FAILED: ParseException line 1:31 mismatched input '<EOF>' expecting ) near ')' in run of parentheses

select yard, id from hives sort by (yard desc, id desc);
----
west	NULL
south	3
north	2
north	1
note: sort-by-one-reducer

# Hive 3.1 does not reserve these words.
select sort.id cluster, yard qualify, kilos anti from hives sort where id = 1;
----
1	north	5

select * hives;
----
error: FAILED: ParseException line 1:9 missing EOF at 'hives' near '*'

select extract(days from date '2024-02-29'), floor(timestamp '2024-02-29 12:30:00' to hours);
----
29	2024-02-29 12:00:00

select distinct yard from hives having count(*) > 1;
----
north

select yard, grouping(yard) from hives group by rollup (yard) order by grouping(yard) desc, yard limit 2;
----
NULL	1
north	0

# Several columns: a NULL makes IN unknown only if the other columns agree.
select id, (id, kilos) not in (select 1, 5 union all select 2, 9 union all select 3, null union all select 4, 1) from hives;
----
1	false
2	NULL
3	NULL
NULL	NULL
note: not-in-hive-3

select id from hives h where (id, kilos) not in (select id, kilos + 1 from hives o where o.yard = h.yard);
----
1
3
NULL
note: not-in-hive-3

with few as (select * from hives) select count(*) from few tablesample (1 rows);
----
4
note: sample-ignored

select a.id, b.id from hives a join hives b on a.id + 1 = b.id order by id;
----
1	2
2	3
note: not-in-hive-3

select count(*) from hives lateral view explode(array(1, 2)) v as n join hives o on o.id = n;
----
8
note: not-in-hive-3

@columns
set hive.autogen.columnalias.prefix.label=col;
select 1, 2 two, 3;
----
columns: col0 int, two int, col2 int
1	2	3

reset;

# The number of an error depends on where the name stands.
select kilo, count(*) from hives;
select yard from hives group by yard having kilo > 1;
select hives.id, count(*) from hives;
select hives.id from hives group by yard;
select 1 from hives a join hives b on a.id = kilo;
select row__number from hives;
----
error: FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'kilo'
error: FAILED: SemanticException [Error 10025]: Line 1:44 Expression not in GROUP BY key 'kilo'
error: FAILED: SemanticException [Error 10025]: Line 1:7 Expression not in GROUP BY key 'id'
error: FAILED: SemanticException [Error 10002]: Line 1:13 Invalid column reference 'id'
error: FAILED: SemanticException [Error 10009]: Line 1:45 Invalid table alias 'kilo'
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'row__number': (possible column names are: id, yard, kilos)

select count() from hives;
select count(id, yard) from hives;
select count(hives.*) from hives;
----
error: FAILED: SemanticException Line 1:7 Argument expected
error: FAILED: SemanticException Line 1:7 DISTINCT keyword must be specified
error: FAILED: SemanticException Line 1:7 DISTINCT keyword must be specified

select explode(array(id)) n from hives group by id;
select explode(array(id)) n from hives sort by n;
select distinct explode(array(id)) from hives;
select explode(array(n)) from hives lateral view explode(array(1)) v as n;
----
error: FAILED: SemanticException [Error 10077]: Line 1:7 GROUP BY is not supported with a UDTF in the SELECT clause
error: FAILED: SemanticException [Error 10078]: Line 1:7 SORT BY is not supported with a UDTF in the SELECT clause
error: FAILED: SemanticException [Error 10081]: Line 1:16 UDTF's are not supported outside the SELECT clause, nor nested in expressions
error: FAILED: SemanticException [Error 10082]: Line 1:7 UDTF's cannot be in a select expression when there is a lateral view

select transform(id, yard) using 'cat' as a, a from hives;
----
error: FAILED: SemanticException [Error 10074]: Line 1:45 Column alias already exists: a

select sum(id) over w from hives window w as (order by id), w as (order by yard);
----
error: FAILED: SemanticException Line 1:60 Duplicate definition of window w is not allowed.

create temporary macro twice(n int) n * 2;
select twice(array(1));
----
error: FAILED: SemanticException [Error 10016]: Line 1:7 Argument type mismatch 'twice': Argument 1 must be int, not array<int>

select n.id from noop(on noopwithmap(on hives partition by yard) partition by yard order by id desc) n;
----
2
1
3
NULL

select * from shuffle(on hives);
----
error: FAILED: ParseException line 1:14 unknown partitioned table function 'shuffle'

select s from (select named_struct('n', -id) s from hives where id > 1) t cluster by s.n;
select kilos k from hives group by kilos cluster by kilos;
----
{"n":-3}
{"n":-2}
note: sort-by-one-reducer
NULL
5
7
note: sort-by-one-reducer

select count(*) from hives a join hives b on a.id = b.id lateral view explode(array(1, 2)) v as n;
----
6
note: not-in-hive-3

select transform(id) using 'cat' as (n int comment 'the same') from hives where id = 1;
----
1

# Hive numbers the subqueries that it makes of unions.
@columns
select 1 a union all select 2 union all select 3 where false;
select 1 a union all select 2 order by a limit 1;
with c as (select 1 a union select 1) select a from c union select 1;
----
columns: _u1.a int
1
2
columns: _u2.a int
1
columns: _u2.a int
1

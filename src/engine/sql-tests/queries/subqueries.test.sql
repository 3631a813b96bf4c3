create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

select name, (select count(*) from hives where keeper = k.id) from keepers k;
----
Ada	2
Bo	2
Cy	0
Di	0

select id from hives h where frames = (select max(frames) from hives where keeper = h.keeper);
----
11
14

select name from keepers k where not exists (select 1 from hives where keeper = k.id);
----
Cy
Di

# One hive has no keeper, so nobody is sure to have none.
@explained
select name from keepers where id not in (select keeper from hives);
----
note: not-in-null
  The subquery gives a NULL. Any value might equal an unknown one, so NOT IN is never true, and IN is never false. Add IS NOT NULL to the subquery's WHERE, or use NOT EXISTS.

select name from keepers where id not in (select keeper from hives where keeper is not null);
----
Cy
Di

select keeper from hives group by keeper having sum(frames) > (select 2 * avg(frames) from hives);
----
2

select town from keepers group by town having exists (select 1 from hives where keeper = min(keepers.id) and frames = 8);
----
Ely

select id from hives where (keeper, frames) in (select keeper, min(frames) from hives group by keeper);
----
10
12
note: not-in-hive-3

select (select id from hives) from keepers;
----
error: FAILED: Execution Error, Scalar subquery expression returns more than one row.

select name from keepers where id in (select keeper, id from hives);
----
error: FAILED: SemanticException [Error 10249]: Line 1:38 Unsupported SubQuery Expression: SubQuery can contain only 1 item in Select List.

@explained
select name from keepers k where exists (select 1 from (select * from hives where keeper = k.id) h);
----
error: FAILED: SemanticException [Error 10004]: Line 1:91 Invalid table alias or column reference 'k': (possible column names are: id, keeper, frames)
  A subquery can use the columns of the query directly around it, and only in its own WHERE, ON or HAVING: not in its select list, a UNION or a deeper subquery.

# A random term waits until the subquery has seen every row.
select id from hives h where rand() < 2 and 0 = (select count(*) from hives where frames > h.frames);
----
11
14

select (select count(*) from hives where frames > r.x) from (select rand() * 20 as x from keepers) r;
----
error: FAILED: SemanticException [Error 10249]: Line 1:7 Unsupported SubQuery Expression

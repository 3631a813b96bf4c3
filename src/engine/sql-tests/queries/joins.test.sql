create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

select name, h.id from keepers k join hives h on h.keeper = k.id;
----
Ada	10
Ada	11
Bo	12
Bo	14

select name, h.id from keepers k left join hives h on h.keeper = k.id and h.frames > 10;
----
Ada	11
Bo	14
Cy	NULL
Di	NULL

@unordered
select name, h.id from keepers k full join hives h on h.keeper = k.id;
----
Ada	10
Ada	11
Bo	12
Bo	14
Cy	NULL
Di	NULL
NULL	13

select name from keepers k left semi join hives h on h.keeper = k.id;
----
Ada
Bo

select h.id from keepers k left semi join hives h on h.keeper = k.id;
----
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'h': (possible column names are: id, name, town)

select name from keepers k left anti join hives h on h.keeper = k.id;
----
Cy
Di
note: not-in-hive-3

select a.id, b.id from hives a, hives b where a.frames < b.frames and a.keeper = b.keeper;
----
10	11
12	14

select count(*) from keepers a join keepers b on a.town <=> b.town;
----
6

# USING gives its column once, and first.
@columns @unordered
select * from (select id as keeper, name from keepers) k full join (select keeper, frames from hives) h using (keeper);
----
columns: keeper int, k.name string, h.frames int
1	Ada	12
1	Ada	8
2	Bo	10
2	Bo	12
3	Cy	NULL
4	Di	NULL
NULL	NULL	10

select name from keepers k join hives h on h.keeper = k.id and h.frames = (select min(frames) from hives);
----
Ada

select id from keepers join hives;
----
error: FAILED: SemanticException Line 1:7 Column id Found in more than One Tables/Subqueries

select * from keepers join keepers;
----
error: FAILED: SemanticException [Error 10008]: Line 1:27 Ambiguous table alias 'keepers'

select * from keepers k join hives h on x.id = h.keeper;
----
error: FAILED: SemanticException [Error 10009]: Line 1:40 Invalid table alias 'x'

# A later ON may name the key of a semi join's table, and no other column of it.
create table yards (id int, name string);
insert into yards values (1, 'north'), (2, 'south'), (3, 'west');
select a.name, c.name from yards a left semi join yards b on a.id = b.id and b.name > 'o' join yards c on c.id = b.id - 1;
select a.name from yards a left semi join yards b on a.id = b.id join yards c on c.name = b.name;
select b.id from yards a left semi join yards b on a.id = b.id join yards c on c.id = b.id;
----
south	north
west	south
error: FAILED: SemanticException [Error 10002]: Line 1:92 Invalid column reference 'name'
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'b': (possible column names are: id, name)

# A key of several columns, one of which is wider on one side than on the other.
create table narrow as
select pos as id, cast(pos as decimal(7,2)) as price from (select posexplode(split(space(999), ' '))) t;
create table wide as
select id, cast(price + id % 2 * 42949672.96 as decimal(18,2)) as price from narrow
union all select id, cast(id + 100000000000000 as decimal(18,2)) from narrow;
select count(*) from wide w join narrow n on w.id = n.id and w.price = n.price;
select count(n.id) from wide w left join narrow n on w.id = n.id and w.price = n.price;
----
500
500

# A join that drops rows early leaves rand(seed) the numbers that it gives without the join.
create table drawn as
select id, rand(3) as r from narrow union all select id + 1000, rand(4) from narrow;
select count(*), count(d.id)
from (select id, rand(3) as r from narrow union all select id + 1000, rand(4) from narrow) x
join (select id from narrow where id % 100 = 7) y on x.id = y.id
left join drawn d on d.id = x.id and d.r = x.r;
----
10	10

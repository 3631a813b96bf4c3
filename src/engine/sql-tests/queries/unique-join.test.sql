create table spring (hive int, kilos int);
create table summer (hive int, kilos int);
create table autumn (hive int, kilos int);
insert into spring values (1, 10), (2, 20), (2, 21), (null, 0);
insert into summer values (2, 22), (3, 33), (null, 1);
insert into autumn values (2, 23), (3, 34), (4, 44);

# Without PRESERVE, a key must be in every table.
@unordered
from uniquejoin spring a (a.hive), summer b (b.hive), autumn c (c.hive) select a.kilos, b.kilos, c.kilos;
----
20	22	23
21	22	23

# The later tables meet on a key that the first one lacks. NULL meets nothing.
@unordered
select spring.kilos, b.kilos, c.kilos from uniquejoin spring (hive), preserve summer b (hive), autumn c (hive);
----
20	22	23
21	22	23
NULL	1	NULL
NULL	33	34

@unordered
select a.hive, b.hive from uniquejoin preserve spring a (hive + 1, 0), preserve autumn b (hive, kilos % 2);
----
1	NULL
2	3
2	3
NULL	2
NULL	4
NULL	NULL

select * from uniquejoin spring (hive, kilos), summer (hive);
----
error: FAILED: SemanticException Line 1:47 Tables with different or invalid number of keys in UNIQUEJOIN

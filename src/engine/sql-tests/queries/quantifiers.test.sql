create table bees (id int, hive string, weight int);
insert into bees values (1, 'a', 10), (2, 'a', 20), (3, 'b', 15), (4, 'b', null), (5, 'c', 30);

select id, weight > all (select weight from bees where hive = 'a'),
  weight > any (select weight from bees where hive = 'a'),
  weight = all (select weight from bees where id = 1),
  weight <> some (select weight from bees where hive = 'a')
from bees order by id;
----
1	false	false	true	true
2	false	true	false	true
3	false	true	false	true
4	NULL	NULL	NULL	NULL
5	true	true	false	true
note: not-in-hive-3

# A NULL among the candidates leaves open what the others do not settle.
select id, weight >= all (select weight from bees where hive = 'b'),
  weight < any (select weight from bees where hive = 'b')
from bees order by id;
----
1	false	true
2	NULL	NULL
3	NULL	NULL
4	NULL	NULL
5	NULL	NULL
note: not-in-hive-3

# With no candidates, ALL holds and ANY does not, even for NULL.
select weight > all (select weight from bees where id > 9), weight > any (select weight from bees where id > 9)
from bees where id = 4;
----
true	false
note: not-in-hive-3

select id from bees where weight = any (select weight + 10 from bees) and id <> all (select 5 from bees);
----
2
note: not-in-hive-3

select id from bees b where weight >= all (select weight from bees o where o.hive = b.hive) order by id;
----
2
5
note: not-in-hive-3

# Text beside a number is compared as a number, so '9' is not the greatest.
select id from bees where weight > all (select explode(array('9', '15'))) order by id;
----
2
5
note: not-in-hive-3

select id from bees where weight > all (select avg(weight) from bees) order by id;
----
2
5
note: not-in-hive-3

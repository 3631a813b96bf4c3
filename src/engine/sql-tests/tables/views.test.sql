create table pets (id int, name string);
insert into pets values (1, 'Rex'), (2, 'Tom');
create view named (n comment 'Chip', title) comment 'Some' as select id, upper(name) from pets where id > 1;
select * from named;
show create table named;
----
2	TOM
CREATE VIEW `named` AS SELECT `id` AS `n`, `_c1` AS `title` FROM (select `pets`.`id`, upper(`pets`.`name`) from `default`.`pets` where `pets`.`id` > 1) `default.named`

# A view is shown with every name spelled out.
create view spelled as select p.*, upper(name) loud from pets p where p.id > 1;
show create table spelled;
drop view spelled;
----
CREATE VIEW `spelled` AS select `p`.`id`, `p`.`name`, upper(`p`.`name`) `loud` from `default`.`pets` `p` where `p`.`id` > 1

create view starred as select *, id + 1 from pets;
alter table pets add columns (age int);
describe starred;
----
id	int
name	string
_c2	int

# A view's names belong to the database it was made in.
create database other;
use other;
select * from default.named;
use default;
----
2	TOM

create or replace view named as select name from pets;
alter view named rename to titles;
alter view titles as select id from pets;
select * from titles;
show views;
----
1
2
starred
titles

alter view titles as select * from titles;
create or replace view pets as select 1;
create view bad (a, b) as select id from pets;
create view bad as select id, id from pets;
alter table titles add columns (a int);
alter view pets rename to animals;
drop table titles;
insert into titles values (1);
----
error: FAILED: SemanticException Recursive view default.titles detected
error: FAILED: SemanticException [Error 10218]: Existing table is not a view. The following is an existing table, not a view: default.pets
error: FAILED: SemanticException The number of columns produced by the SELECT clause does not match the number of column names specified by CREATE VIEW.
error: FAILED: SemanticException [Error 10036]: Duplicate column name: id
error: FAILED: SemanticException [Error 10131]: To alter a view you need to use the ALTER VIEW command.
error: FAILED: SemanticException [Error 10132]: To alter a base table you need to use the ALTER TABLE command.
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot drop a view with DROP TABLE
error: FAILED: SemanticException [Error 10090]: A view cannot be used as target table for LOAD or INSERT

create materialized view total disable rewrite as select count(*) as n from pets;
insert into pets values (3, 'Kit', 1);
select * from total;
alter materialized view total rebuild;
select * from total;
show materialized views;
----
2
3
total

create materialized view by_age partitioned on (age) as select name, age from pets where age is not null;
insert overwrite table pets values (4, 'Max', 7);
alter materialized view by_age rebuild;
select * from by_age;
----
note: not-in-hive-3
note: missing-fields
Max	7

drop view total;
drop materialized view total;
drop materialized view by_age;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot drop a materialized view with DROP VIEW

@ls /user/hive/warehouse
----
other.db/
pets/
pets/000000_0

create table pets (id int) partitioned by (kind string);
insert into pets partition (kind='dog') values (1);

# A temporary table hides a lasting one until it is dropped.
create temporary table pets as select 'Rex' as name;
select * from pets;
show tables;
----
Rex
pets

create view names as select * from pets;
----
error: FAILED: SemanticException View definition references temporary table default.pets

drop table pets;
select * from pets;
----
1	dog

create temporary table draft (n int);
insert into draft values (1);
alter table draft rename to final;
select * from final;
----
1

@ls /user/hive/warehouse
----
pets/
pets/kind=dog/
pets/kind=dog/000000_0

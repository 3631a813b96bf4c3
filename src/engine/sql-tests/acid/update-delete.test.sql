create table staff (id int, name string not null, pay int default 10) partitioned by (team string)
clustered by (id) into 1 buckets stored as orc tblproperties ('transactional'='true');
insert into staff partition (team='a') values (1, 'Ann', 100), (2, 'Bo', 200), (2, 'Bo', 200), (3, 'Cy', null);
insert into staff partition (team='b') values (4, 'Di', 400), (5, 'Ed', 500);

# New values come from the old row, and rows keep their places.
update staff set pay = pay + length(name), name = concat(name, pay) where id in (2, 5);
select * from staff;
----
1	Ann	100	a
2	Bo200	202	a
2	Bo200	202	a
3	Cy	NULL	a
4	Di	400	b
5	Ed500	502	b

update staff s set s.pay = default where pay is null or id = (select min(id) from staff);
delete from staff where pay > 400 or (team = 'a' and id in (select id - 2 from staff where team = 'b') and id > 2);
select * from staff;
----
1	Ann	10	a
2	Bo200	202	a
2	Bo200	202	a
4	Di	400	b

# The first file is fine and the second is not, so neither changes.
update staff set name = if(team = 'a', 'x', null);
----
error: FAILED: Execution Error, return code 2: org.apache.hadoop.hive.ql.exec.errors.DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!

update staff set pay = 'lots' where id = 4;
select * from staff;
----
note: text-became-null
1	Ann	10	a
2	Bo200	202	a
2	Bo200	202	a
4	Di	NULL	b

delete from staff where team = 'a';
select id from staff;
show partitions staff;
----
4
team=a
team=b

update staff set team = 'c';
----
error: FAILED: SemanticException [Error 10292]: Updating values of partition columns is not supported

update staff set id = 9;
----
error: FAILED: SemanticException [Error 10302]: Updating values of bucketing columns is not supported.  Column id.

update staff set pai = 9;
----
error: FAILED: SemanticException [Error 10408]: Target column "pai" of set clause is not found in table "staff".

create table plain (id int);
create table columnar (id int) stored as orc;

@explained
delete from plain;
----
error: FAILED: SemanticException [Error 10297]: Attempt to do update or delete on table default.plain that is not transactional
  Hive changes single rows only in a managed table that is STORED AS ORC with TBLPROPERTIES ('transactional'='true'). Copy plain into such a table, or write it anew with INSERT OVERWRITE TABLE plain SELECT ...
  fix: CREATE TABLE `default`.`plain_acid` STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT * FROM `default`.`plain`;

@explained
update columnar set id = 1;
----
error: FAILED: SemanticException [Error 10297]: Attempt to do update or delete on table default.columnar that is not transactional
  Hive changes single rows only in a managed table that is STORED AS ORC with TBLPROPERTIES ('transactional'='true').
  fix: ALTER TABLE `default`.`columnar` SET TBLPROPERTIES ('transactional'='true');

set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager;
delete from staff;
----
error: FAILED: SemanticException [Error 10294]: Attempt to do update or delete using transaction manager that does not support these operations.

create table stock (item string not null, amount int default 1 check (amount >= 0), owner string default current_user(), shelf int not null disable);

insert into stock values ('pen', default, 'ann', null), ('ink', null, default, 2);
insert into stock (item) values ('pad');
select * from stock;
----
pen	1	ann	NULL
ink	NULL	maria_dev	2
pad	1	maria_dev	NULL

# One bad row, and no row is written.
@explained
insert into stock (item, amount) values ('cap', 3), ('nib', -1);
----
error: FAILED: Execution Error, return code 2: org.apache.hadoop.hive.ql.exec.errors.DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!
  The row ("nib", -1, "maria_dev", null) breaks CHECK (amount >= 0). Nothing was written.

@explained
insert overwrite table stock (amount) values (5);
----
error: FAILED: Execution Error, return code 2: org.apache.hadoop.hive.ql.exec.errors.DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!
  The row (null, 5, "maria_dev", null) breaks NOT NULL on item. Nothing was written.

select count(*) from stock;
----
3

# A CHECK follows a column to its new name, and goes when the column does. A new DEFAULT replaces the old one.
create table weights (low int default 1, high int, check (low < high and abs(low) < 100));
alter table weights change low `from` int default 2;
insert into weights (high) values (3);
insert into weights values (5, 4);
select * from weights;
----
error: FAILED: Execution Error, return code 2: org.apache.hadoop.hive.ql.exec.errors.DataConstraintViolationError: Either CHECK or NOT NULL constraint violated!
2	3

alter table weights replace columns (`from` int);
insert into weights values (500);

create table kept (n int);
create table purged (n int);
create table emptied (n int) partitioned by (p int);
insert into kept values (1);
insert into purged values (2);
insert into emptied partition (p=1) values (3);
insert into emptied partition (p=2) values (4);

truncate table emptied partition (p=1);
select * from emptied;
show partitions emptied;
----
4	2
p=1
p=2

drop table kept;
drop table purged purge;
truncate table emptied;

# Only the plain DROP went to the trash.
@ls /user/maria_dev/.Trash/Current/user/hive/warehouse
----
kept/
kept/000000_0

@file /data/a/rows.txt
5

create external table outside (n int) location '/data/a';
truncate table outside;
drop table outside;
----
error: FAILED: SemanticException [Error 10146]: Cannot truncate non-managed table outside.

@cat /data/a/rows.txt
----
5

@explained
create table inside (n int) location '/data/a';
drop table inside;
----
note: drop-removed-files
  inside was not EXTERNAL, so /data/a and its 1 file went to the trash with it.

@ls /data/a
----
(absent)

drop table if exists emptyed;

@explained
drop table emptyed;
----
note: nothing-to-drop
  There is no emptyed to drop, and Hive says OK all the same. Did you mean emptied?

set hive.exec.drop.ignorenonexistent=false;
drop table emptyed;
drop view emptied;
truncate table emptied partition (p=9);
----
error: FAILED: SemanticException [Error 10001]: Table not found emptyed
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Cannot drop a base table with DROP VIEW
error: FAILED: SemanticException [Error 10006]: Partition not found {p=9}

create table columns (a int, b string) stored as rcfile;
insert into columns values (1, 'x');
truncate table columns columns (a);
select * from columns;
truncate table emptied columns (n);
----
NULL	x
error: FAILED: SemanticException [Error 10237]: Only RCFileFormat supports column truncation.

# A LOCATION that holds far more than was meant is left alone.
@explained
create table careless (n int) location '/user/maria_dev';
drop table careless purge;
create database careless location '/user/hive/warehouse';
create table careless.own (n int);
drop database careless cascade;
----
note: folder-kept
  /user/maria_dev was kept, though Hive would remove it, and your home folder with it.
note: folder-kept
  /user/hive/warehouse was kept, though Hive would remove it, and the files of another database with it.

@ls /user/hive/warehouse
----
columns/
columns/000000_0
emptied/
emptied/p=1/
emptied/p=2/

create table pets (id int, name string comment 'Called');
insert into pets values (1, 'Rex');
alter table pets add columns (age int);
alter table pets change id chip bigint comment 'Number';
alter table pets change name title string;
describe pets;
select * from pets;
----
chip	bigint	Number
title	string	Called
age	int
1	Rex	NULL
note: missing-fields

@explained
alter table pets change title title int;
alter table pets change tittle name string;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unable to alter table. The following columns have types incompatible with the existing columns in their respective positions : title
  The files stay as they are, so values that do not fit the new type would be read as NULL.
  fix: SET hive.metastore.disallow.incompatible.col.type.changes=false
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Invalid column reference tittle
  Did you mean title?
  fix: title

alter table pets add columns (age int);
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Duplicate column name: age

# Only the description changes: the file's first field is now the title.
set hive.metastore.disallow.incompatible.col.type.changes=false;
alter table pets change title title string first;
alter table pets replace columns (title string, rest string);
select * from pets;
----
1	Rex

alter table pets set tblproperties ('a'='1', 'b'='2', 'EXTERNAL'='TRUE');
alter table pets unset tblproperties ('a');
alter table pets unset tblproperties ('a');
alter table pets unset tblproperties if exists ('a');
show tblproperties pets;
----
error: FAILED: SemanticException [Error 10215]: The following property a does not exist in pets
EXTERNAL	TRUE
b	2
bucketing_version	2
numFiles	1
numRows	1
totalSize	6
transient_lastDdlTime	1709209800

alter table pets set tblproperties ('external'='false');
----
note: external-in-lower-case

# An external table keeps its folder when it is renamed.
alter table pets rename to animals;
alter table animals set serdeproperties ('field.delim'='e');
select * from animals;
----
1\x01R	x

@ls /user/hive/warehouse
----
pets/
pets/000000_0

alter table animals set location '/elsewhere';
alter table animals set fileformat orc;
----
note: files-left-as-they-were

create table visits (n int) partitioned by (day int);
insert into visits partition (day=1) values (1);
alter table visits add columns (a string);
alter table visits add columns (b string) cascade;
alter table visits partition (day=1) change b c string;
describe visits partition (day=1);
----
note: columns-without-cascade
n	int
a	string
c	string
day	int
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
day	int

create table small (n int) stored as orc;
insert into small values (1);
insert into small values (2);
alter table small concatenate;
select * from small;
----
1
2

@ls /user/hive/warehouse/small
----
000000_0

alter table small compact 'major';
alter table small set tblproperties ('transactional'='true');
alter table small compact 'major';
alter table small set tblproperties ('transactional'='false');
show compactions;
show transactions;
show locks;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Compaction is not allowed on non-ACID table default.small
note: nothing-to-compact
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Unable to alter table. TBLPROPERTIES with 'transactional'='true' cannot be unset: default.small

create table dealt (a int, b int not null) clustered by (a) into 2 buckets;
alter table dealt change a id int;
alter table dealt replace columns (b int);
alter table dealt replace columns (id int);
insert into dealt values (1);
select * from dealt;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Bucket columns id is not part of the table columns
1

create table visits (n int) partitioned by (year int not null disable, month string);
alter table visits add partition (year = 2024, month = '07');

# A constant is read by its own type first.
alter table visits add partition (year = 2024, month = 08) partition (year = 2024, month = date '2024-9-1');
show partitions visits;
----
note: partition-value-respelled
year=2024/month=07
year=2024/month=2024-09-01
year=2024/month=8

# A column without a value would fit every partition.
alter table visits drop partition (year);
----
error: FAILED: ParseException line 1:39 cannot recognize input near ')' '<EOF>' '<EOF>' in drop partition specification

insert into visits partition (year = 2024, month = '') values (1);
insert into visits partition (year = 2024, month = null) values (1);
insert overwrite table visits partition (year = 2024, month) if not exists select 1, 'x';
----
error: FAILED: SemanticException [Error 10006]: Partition not found ''''
error: FAILED: SemanticException [Error 10248]: Cannot add partition column month of type void as it cannot be converted to type string
error: FAILED: SemanticException [Error 10127]: Dynamic partitions do not support IF NOT EXISTS.

@explained
insert into visits partition (year = 2024, month = current_date) values (1);
----
error: FAILED: ParseException line 1:51 cannot recognize input near 'current_date' ')' 'values' in partition value
  PARTITION takes constants only. Leave out the value there, and select it as the last column.

truncate table visits partition (year = 1999);

truncate table visits partition (year = 1999, month = '01');
----
error: FAILED: SemanticException [Error 10006]: Partition not found {year=1999, month=01}

alter table visits partition (year = 2024) set location '/elsewhere';
alter table visits partition (year = 2024, month = '07') add columns (m int) cascade;
alter table visits partition (year = 2024, month = '07') rename to calls;
alter table visits into 4 buckets;
alter table visits rebuild;
----
error: FAILED: SemanticException [Error 10299]: Alter table partition type alter location does not allow partial partition spec
error: FAILED: SemanticException [Error 10300]: Alter table partition does not support cascade
error: FAILED: SemanticException This form of ALTER TABLE cannot be used on a partition
error: FAILED: SemanticException [Error 10145]: Table is not bucketized.
error: FAILED: SemanticException Cannot use this form of ALTER on a base table

create view busy as select n from visits;
alter view busy add columns (m int);
----
error: FAILED: SemanticException [Error 10133]: Cannot use this form of ALTER on a view

create table copy like visits as select 1;
create table copy like visits (m int);
----
error: FAILED: SemanticException [Error 10063]: Create table command does not allow LIKE and AS-SELECT in the same command
error: FAILED: SemanticException [Error 10066]: CREATE TABLE LIKE command cannot specify the list of columns for the target table

# ORC files stay as they are, so their description may only grow.
create table packed (a int, b int) clustered by (a) sorted by (a asc nulls first) into 2 buckets stored as orc;
alter table packed replace columns (a int);
alter table packed change b b int first;
alter table packed set fileformat textfile;
alter table packed set serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe';
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Replacing columns cannot drop columns for table default.packed. SerDe may be incompatible
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Reordering columns is not supported for table default.packed. SerDe may be incompatible
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Changing file format (from ORC) is not supported for table default.packed. SerDe may be incompatible
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Changing SerDe (from OrcSerde) is not supported for table default.packed. SerDe may be incompatible

set hive.exec.schema.evolution=false;
alter table packed replace columns (a int);
describe packed;
----
a	int

create table skewed (a int) skewed by (a) on (1) stored as directories;
load data inpath '/in' into table skewed;
create table twisted (a int) skewed by (a, a) on ((1, 1));
create table twisted (a int) skewed by (a) on ((1, 1));
----
error: FAILED: SemanticException [Error 10195]: A stored-as-directories table cannot be used as target for LOAD
error: FAILED: SemanticException [Error 10202]: Duplicate skewed column name: a
error: FAILED: SemanticException [Error 10206]: The number of skewed column names and the number of skewed column values are different

create external table outside (a int);
insert overwrite outside select 1;
insert overwrite table outside (a) select 2;
insert overwrite table outside if not exists select 3;
select * from outside;
----
note: not-in-hive-3
note: not-in-hive-3
3

set hive.insert.into.external.tables=false;
insert into outside values (4);
----
error: FAILED: SemanticException [Error 10071]: Inserting into a external table is not allowed outside

set hive.error.on.empty.partition=true;
insert into visits partition (year = 2024, month) select n, month from visits;
----
error: FAILED: Execution Error, This query creates no partitions. To turn off this error, set hive.error.on.empty.partition=false.

set hive.table.parameters.default=keeper=ann,yard=north;
create table model (a int) tblproperties ('yard' = 'south');
set hive.table.parameters.default=;
set hive.ddl.createtablelike.properties.whitelist=yard;
create table follower like model;
show tblproperties model ('keeper');
show tblproperties follower ('keeper');
show tblproperties follower ('yard');
----
ann	NULL
Table default.follower does not have property: keeper	NULL
south	NULL

alter table visits add partition (year = 2025);
----
error: FAILED: ValidationFailureSemanticException partition spec {year=2025} doesn't contain all (2) partition columns

create table odd (`a.b` int) tblproperties ('bare');
show tblproperties odd ('bare');
----
note: not-in-hive-3
	NULL

@explained
export table odd to '/out' for replication ('1');
----
error: FAILED: ParseException line 1:27 missing EOF at 'for' near ''/out''
  Skep does not support FOR REPLICATION, which copies between clusters. Leave it out.

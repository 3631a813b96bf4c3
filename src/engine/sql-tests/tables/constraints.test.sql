create table owners (id int, name string not null, primary key (id) disable novalidate rely);
create table pets (
  id bigint constraint pet_id default 0, owner_id int, age int constraint adult check (age > 0),
  constraint belongs foreign key (owner_id) references owners (id) disable novalidate);
show create table pets;
----
CREATE TABLE `pets`(
  `id` bigint CONSTRAINT `pet_id` DEFAULT 0 ENABLE NOVALIDATE RELY,\x20
  `owner_id` int,\x20
  `age` int,\x20
  CONSTRAINT `adult` CHECK (age > 0) ENABLE NOVALIDATE RELY,\x20
  CONSTRAINT `belongs` FOREIGN KEY (`owner_id`) REFERENCES `default`.`owners`(`id`) DISABLE NOVALIDATE NORELY)
ROW FORMAT SERDE\x20
  'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'\x20
STORED AS INPUTFORMAT\x20
  'org.apache.hadoop.mapred.TextInputFormat'\x20
OUTPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  'hdfs://localhost:8020/user/hive/warehouse/pets'
TBLPROPERTIES (
  'bucketing_version'='2',\x20
  'transient_lastDdlTime'='1709209800')

# A foreign key follows its parent's name, and goes with it.
alter table owners rename to people;
alter table pets drop constraint adult;
alter table pets drop constraint pet_id;
describe formatted pets;
----
# col_name	data_type	comment
id	bigint
owner_id	int
age	int
	NULL	NULL
# Detailed Table Information	NULL	NULL
Database:	default	NULL
OwnerType:	USER	NULL
Owner:	maria_dev	NULL
CreateTime:	Thu Feb 29 12:30:00 UTC 2024	NULL
LastAccessTime:	UNKNOWN	NULL
Retention:	0	NULL
Location:	hdfs://localhost:8020/user/hive/warehouse/pets	NULL
Table Type:	MANAGED_TABLE	NULL
Table Parameters:	NULL	NULL
	bucketing_version	2
	numFiles	0
	numRows	0
	totalSize	0
	transient_lastDdlTime	1709209800
	NULL	NULL
# Storage Information	NULL	NULL
SerDe Library:	org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe	NULL
InputFormat:	org.apache.hadoop.mapred.TextInputFormat	NULL
OutputFormat:	org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat	NULL
Compressed:	No	NULL
Num Buckets:	-1	NULL
Bucket Columns:	[]	NULL
Sort Columns:	[]	NULL
Storage Desc Params:	NULL	NULL
	serialization.format	1
	NULL	NULL
# Constraints	NULL	NULL
	NULL	NULL
# Foreign Keys	NULL	NULL
Table:	default.pets	NULL
Constraint Name:	belongs	NULL
Parent Column Name:default.people.id	Column Name:owner_id	Key Sequence:1

drop table people;
alter table pets drop constraint belongs;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidObjectException(message:The constraint: belongs does not exist for the associated table: default.pets)

@explained
create table keyed (id int primary key);
----
note: not-in-hive-3
  Hive records keys but never enforces them, and 3.1 wants DISABLE NOVALIDATE after each.
  fix:  DISABLE NOVALIDATE

create table bad (a int, primary key (z) disable);
create table bad (a int primary key enable);
create table bad (a int check (a + 1));
create table bad (a int check (z > 1));
create table bad (a int default 'one');
create external table bad (a int not null);
create table bad (a string, foreign key (a) references keyed (id) disable);
----
error: FAILED: SemanticException [Error 10002]: Invalid column reference 'z'
error: FAILED: SemanticException [Error 10326]: Invalid Constraint syntax ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT ENFORCED instead.
error: FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Only boolean type is supported for CHECK constraint: (a + 1). Found: int
error: FAILED: SemanticException [Error 10004]: Line 1:31 Invalid table alias or column reference 'z': (possible column names are: a)
error: FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Invalid type: string for default value: 'one'. Please make sure that the type is compatible with column type: int
error: FAILED: SemanticException [Error 10326]: Invalid Constraint syntax Constraints are disallowed with External tables. Only RELY is allowed.
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Foreign key column a and parent column id differ in type)

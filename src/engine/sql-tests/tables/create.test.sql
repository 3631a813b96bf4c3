create table pets (id int comment 'Chip number', tags array<string>, vet struct<name:string,`from`:date>)
comment 'Our animals' partitioned by (kind string) clustered by (id) sorted by (id desc) into 4 buckets
skewed by (id) on (1, 2)
row format delimited fields terminated by '\t' collection items terminated by '|' null defined as ''
tblproperties ('owner\'s'='Ada');

@columns
describe pets;
----
columns: col_name string, data_type string, comment string
id	int	Chip number
tags	array<string>
vet	struct<name:string,from:date>
kind	string
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
kind	string

describe formatted pets;
----
# col_name	data_type	comment
id	int	Chip number
tags	array<string>
vet	struct<name:string,from:date>
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
kind	string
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
	SORTBUCKETCOLSPREFIX	TRUE
	bucketing_version	2
	comment	Our animals
	numFiles	0
	numPartitions	0
	numRows	0
	owner's	Ada
	totalSize	0
	transient_lastDdlTime	1709209800
	NULL	NULL
# Storage Information	NULL	NULL
SerDe Library:	org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe	NULL
InputFormat:	org.apache.hadoop.mapred.TextInputFormat	NULL
OutputFormat:	org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat	NULL
Compressed:	No	NULL
Num Buckets:	4	NULL
Bucket Columns:	[id]	NULL
Sort Columns:	[Order(col:id, order:0)]	NULL
Skewed Columns:	[id]	NULL
Skewed Values:	[[1], [2]]	NULL
Storage Desc Params:	NULL	NULL
	collection.delim	|
	field.delim	\t
	serialization.format	\t
	serialization.null.format

describe pets vet;
describe pets tags.$elem$;
describe pets colour;
----
name	string	from deserializer
from	date	from deserializer
$elem$	string	from deserializer
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. cannot find field colour from [0:id, 1:tags, 2:vet]

show create table pets;
----
CREATE TABLE `pets`(
  `id` int COMMENT 'Chip number',\x20
  `tags` array<string>,\x20
  `vet` struct<name:string,`from`:date>)
COMMENT 'Our animals'
PARTITIONED BY (\x20
  `kind` string)
CLUSTERED BY (\x20
  id)\x20
SORTED BY (\x20
  id DESC)\x20
INTO 4 BUCKETS
SKEWED BY (id)
  ON (('1'),('2'))
ROW FORMAT SERDE\x20
  'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'\x20
WITH SERDEPROPERTIES (\x20
  'collection.delim'='|',\x20
  'field.delim'='\t',\x20
  'serialization.format'='\t',\x20
  'serialization.null.format'='')\x20
STORED AS INPUTFORMAT\x20
  'org.apache.hadoop.mapred.TextInputFormat'\x20
OUTPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  'hdfs://localhost:8020/user/hive/warehouse/pets'
TBLPROPERTIES (
  'bucketing_version'='2',\x20
  'owner\'s'='Ada',\x20
  'transient_lastDdlTime'='1709209800')

show columns in pets 'i*|k*';
show tblproperties pets('comment');
----
id
kind
Our animals	NULL

# LIKE copies the shape and the format, but not the user's properties.
create external table strays like pets location '/strays';
show tblproperties strays;
----
EXTERNAL	TRUE
SORTBUCKETCOLSPREFIX	TRUE
bucketing_version	2
numFiles	0
numPartitions	0
numRows	0
totalSize	0
transient_lastDdlTime	1709209800

@explained
create table if not exists pets (other int);
create table pets (other int);
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. AlreadyExistsException(message:Table pets already exists)
  Drop it first to start afresh, or write IF NOT EXISTS to keep it as it is.
  fix: IF NOT EXISTS\x20

create table bad (a int, a string);
create table bad (a int) partitioned by (a int);
create table bad (a int) partitioned by (b array<int>);
create table bad (a int) clustered by (z) into 2 buckets;
create table bad (a int) skewed by (z) on (1);
create table bad;
create table `bad-name` (a int);
create table nowhere.bad (a int);
create table bad (a int) row format delimited lines terminated by ',';
create table bad (a int) row format serde 'com.example.Magic';
create table bad (a int) stored by 'org.apache.hadoop.hive.hbase.HBaseStorageHandler';
create table bad (a int) tblproperties ('transactional'='true');
create temporary table bad (a int) partitioned by (b int);
----
error: FAILED: SemanticException [Error 10036]: Duplicate column name: a
error: FAILED: SemanticException [Error 10035]: Column repeated in partitioning columns
error: FAILED: SemanticException [Error 10126]: Partition column must be of primitive type. Found b of type: array<int>
error: FAILED: SemanticException [Error 10002]: Invalid column reference 'z'
error: FAILED: SemanticException [Error 10203]: Invalid skewed column name: z
error: FAILED: SemanticException [Error 10043]: Either list of columns or a custom serializer should be specified
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. org.apache.hadoop.hive.ql.metadata.HiveException: [bad-name]: is not a valid table name
error: FAILED: SemanticException [Error 10072]: Database does not exist: nowhere
error: FAILED: SemanticException LINES TERMINATED BY only supports newline '\n' right now.
error: FAILED: SemanticException Cannot validate serde: com.example.Magic
error: FAILED: SemanticException Cannot find class 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:The table must be stored using an ACID compliant format (such as ORC): default.bad)
error: FAILED: SemanticException Partition columns are not supported on temporary tables

@explained
create table bad (a int) stored as csv;
----
error: FAILED: SemanticException Unrecognized file format in STORED AS clause: 'CSV'
  The formats are TEXTFILE, ORC, PARQUET, AVRO, SEQUENCEFILE, RCFILE and JSONFILE.
  fix: TEXTFILE

show tables;
----
pets
strays

@explained
create table quoted (id int, name string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
create table all_text (id string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
describe quoted;
----
note: csv-serde-strings
  OpenCSVSerde reads every column as STRING, id too, so '10' sorts before '9'. In queries, write CAST(id AS INT).
id	string	from deserializer
name	string	from deserializer

create table events (id int) stored as jsonfile;
----
note: not-in-hive-3

@file /in/one.txt
7

create external table single (n int) location '/in/one.txt';
select * from single;
----
note: location-is-a-file
7

create table copied stored as orc as select n, n * 2, 'x' as label from single;
describe copied;
select * from copied;
----
n	int
_c1	int
label	string
7	14	x

create table bad (a int) as select 1;
create external table bad as select 1;
create table bad partitioned by (b int) as select 1;
create table bad as select null;
create table bad location '/in' as select 1;
----
error: FAILED: SemanticException [Error 10065]: CREATE TABLE AS SELECT command cannot specify the list of columns for the target table
error: FAILED: SemanticException [Error 10070]: CREATE-TABLE-AS-SELECT cannot create external table
error: FAILED: SemanticException [Error 10068]: CREATE-TABLE-AS-SELECT does not support partitioning in the target table
error: FAILED: SemanticException [Error 10305]: CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: _c0
error: FAILED: SemanticException [Error 10304]: CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory. /in

create table by_label partitioned by (label) as select n, label from copied;
show partitions by_label;
----
note: not-in-hive-3
label=x

create table once (n int) tblproperties ('immutable'='true');
insert into once values (1);
insert into once values (2);
insert overwrite table once values (3);
----
error: FAILED: SemanticException [Error 10256]: Inserting into a non-empty immutable table is not allowed once

# The SerDe of a table that names none.
set hive.default.serde=org.apache.hadoop.hive.serde2.OpenCSVSerde;
create table quoted (id int, name string);
create table packed (id int) stored as orc;
reset;
insert into quoted values (1, 'a,b');
describe packed;
----
note: csv-serde-strings
id	int

@cat /user/hive/warehouse/quoted/000000_0
----
"1","a,b"

set hive.default.rcfile.serde=org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
set hive.default.fileformat.managed=RCFile;
create table columnar (id int);
create external table plain (id int);
reset;
show create table columnar;
show table extended like 'plain';
----
CREATE TABLE `columnar`(
  `id` int)
ROW FORMAT SERDE\x20
  'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe'\x20
STORED AS INPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.RCFileInputFormat'\x20
OUTPUTFORMAT\x20
  'org.apache.hadoop.hive.ql.io.RCFileOutputFormat'
LOCATION
  'hdfs://localhost:8020/user/hive/warehouse/columnar'
TBLPROPERTIES (
  'bucketing_version'='2',\x20
  'transient_lastDdlTime'='1709209800')
tableName:plain
owner:maria_dev
location:hdfs://localhost:8020/user/hive/warehouse/plain
inputformat:org.apache.hadoop.mapred.TextInputFormat
outputformat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
columns:struct columns { i32 id}
partitioned:false
partitionColumns:
totalNumberFiles:0
totalFileSize:0
maxFileSize:0
minFileSize:0
lastAccessTime:0
lastUpdateTime:1709209800000
(empty)

# Subfolders: an error by default, read under Tez or on request, or passed over.
@file /nested/top.txt
1

@file /nested/below/deep.txt
2

create external table nested (id int) location '/nested';
set hive.mapred.supports.subdirectories=true;
select * from nested;
set hive.execution.engine=tez;
select sum(id) from nested;
set hive.execution.engine=mr;
set mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs=true;
select sum(id) from nested;
set mapred.input.dir.recursive=true;
select sum(id) from nested;
reset;
----
error: FAILED: Execution Error, java.io.IOException: Not a file: hdfs://localhost:8020/nested/below
3
1
3

set hive.metastore.partition.inherit.table.properties=team;
create table visits (n int) partitioned by (day int) tblproperties ('team'='bees', 'other'='x');
insert into visits partition (day=1) values (1);
insert into visits partition (day=2) values (2);
describe extended visits partition (day=1);
----
n	int
day	int
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
day	int
	NULL	NULL
Detailed Partition Information	Partition(values:[1], tableName:visits, dbName:default, createTime:1709209800, lastAccessTime:0, sd:StorageDescriptor(cols:[FieldSchema(name:n, type:int, comment:null), FieldSchema(name:day, type:int, comment:null)], location:hdfs://localhost:8020/user/hive/warehouse/visits/day=1, inputFormat:org.apache.hadoop.mapred.TextInputFormat, outputFormat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat, compressed:false, numBuckets:-1, serdeInfo:SerDeInfo(name:null, serializationLib:org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe, parameters:{serialization.format=1}), bucketCols:[], sortCols:[], parameters:{}, skewedInfo:SkewedInfo(skewedColNames:[], skewedColValues:[], skewedColValueLocationMaps:{}), storedAsSubDirectories:false), parameters:{team=bees, transient_lastDdlTime=1709209800, numFiles=1, totalSize=2, numRows=1})	NULL

set hive.limit.query.max.table.partition=1;
select * from visits;
select * from visits where day = 2;
reset;
set hive.strict.checks.large.query=true;
select * from visits;
select * from visits where day = 2 order by n;
reset;
----
error: FAILED: SemanticException MetaException(message:Number of partitions scanned (=2) on table 'visits' exceeds limit (=1). This is controlled on the metastore server by hive.metastore.limit.partition.request.)
2	2
error: FAILED: SemanticException [Error 10056]: Queries against partitioned tables without a partition filter are disabled for safety reasons.
error: FAILED: SemanticException Order by-s without limit are disabled for safety reasons.

set hive.output.file.extension=.csv;
insert overwrite directory '/out' select 1;
set hive.exec.compress.output=true;
insert overwrite directory '/out/packed' select 1;
reset;

@ls /out
----
000000_0.csv
packed/
packed/000000_0.csv.deflate

set hive.create.as.acid=true;
set hive.create.as.insert.only=true;
set hive.external.table.purge.default=true;
create table whole (id int) stored as orc;
create table appended (id int);
create external table purged (id int);
reset;
show tblproperties whole ('transactional');
show tblproperties appended ('transactional_properties');
show tblproperties purged ('external.table.purge');
show tblproperties purged ('transactional');
----
true	NULL
insert_only	NULL
true	NULL
Table default.purged does not have property: transactional	NULL

set hive.stats.autogather=false;
insert overwrite table packed values (1);
show tblproperties packed ('numRows');
reset;
----
Table default.packed does not have property: numRows	NULL

# What would change an answer and cannot be followed is refused, and only what is known to be harmless is called so.
@explained
set hive.ddl.output.format=json;
set hive.ddl.output.format=text;
set hive.merge.mapfiles=true;
set fs.trash.interval=0;
----
error: 'SET hive.ddl.output.format=json' FAILED because Skep cannot follow that value of hive.ddl.output.format.
  In Hive it changes the answers. At json, SHOW and DESCRIBE answer in JSON. Leave this SET out to go on with the default.
note: unknown-setting
  hive.merge.mapfiles changes nothing in Skep. It only tunes how Hive works, not what it answers.
note: unknown-setting
  Skep does not know fs.trash.interval, so it changes nothing here. It may change what Hive does. SET -v lists the settings that Skep follows.

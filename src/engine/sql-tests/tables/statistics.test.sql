create table pets (id int, name string, fed boolean);
insert into pets values (1, 'Rex', true), (3, null, false);
insert into pets values (3, 'Tweety', true);
show tblproperties pets;
----
bucketing_version	2
numFiles	2
numRows	3
totalSize	36
transient_lastDdlTime	1709209800

# A file that INSERT did not write makes the count unknown.
@file /user/hive/warehouse/pets/more.txt
9

show tblproperties pets('numRows');
analyze table pets compute statistics for columns;
show tblproperties pets('numRows');
----
Table default.pets does not have property: numRows	NULL
note: wrong-delimiter
4	NULL

describe formatted pets id;
describe formatted pets name;
----
col_name	id	NULL
data_type	int	NULL
min	1	NULL
max	9	NULL
num_nulls	0	NULL
distinct_count	3	NULL
avg_col_len		NULL
max_col_len		NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment	from deserializer	NULL
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"fed\":\"true\",\"id\":\"true\",\"name\":\"true\"}}	NULL
col_name	name	NULL
data_type	string	NULL
min		NULL
max		NULL
num_nulls	2	NULL
distinct_count	2	NULL
avg_col_len	2.25	NULL
max_col_len	6	NULL
num_trues		NULL
num_falses		NULL
bitVector		NULL
comment	from deserializer	NULL
COLUMN_STATS_ACCURATE	{\"BASIC_STATS\":\"true\",\"COLUMN_STATS\":{\"fed\":\"true\",\"id\":\"true\",\"name\":\"true\"}}	NULL

create table visits (n int) partitioned by (day int);
insert into visits partition (day=1) values (1), (2);
insert into visits partition (day=2) values (3);
analyze table visits partition (day) compute statistics noscan;
show tblproperties visits;
----
bucketing_version	2
numFiles	2
numPartitions	2
numRows	3
totalSize	6
transient_lastDdlTime	1709209800

describe extended visits partition (day=1);
----
n	int
day	int
	NULL	NULL
# Partition Information	NULL	NULL
# col_name	data_type	comment
day	int
	NULL	NULL
Detailed Partition Information	Partition(values:[1], tableName:visits, dbName:default, createTime:1709209800, lastAccessTime:0, sd:StorageDescriptor(cols:[FieldSchema(name:n, type:int, comment:null), FieldSchema(name:day, type:int, comment:null)], location:hdfs://localhost:8020/user/hive/warehouse/visits/day=1, inputFormat:org.apache.hadoop.mapred.TextInputFormat, outputFormat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat, compressed:false, numBuckets:-1, serdeInfo:SerDeInfo(name:null, serializationLib:org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe, parameters:{serialization.format=1}), bucketCols:[], sortCols:[], parameters:{}, skewedInfo:SkewedInfo(skewedColNames:[], skewedColValues:[], skewedColValueLocationMaps:{}), storedAsSubDirectories:false), parameters:{transient_lastDdlTime=1709209800, numFiles=1, totalSize=4, numRows=2})	NULL

show table extended like 'visits';
----
tableName:visits
owner:maria_dev
location:hdfs://localhost:8020/user/hive/warehouse/visits
inputformat:org.apache.hadoop.mapred.TextInputFormat
outputformat:org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat
columns:struct columns { i32 n}
partitioned:true
partitionColumns:struct partition_columns { i32 day}
totalNumberFiles:2
totalFileSize:6
maxFileSize:4
minFileSize:2
lastAccessTime:0
lastUpdateTime:1709209800000
(empty)

analyze table pets compute statistics for columns colour;
analyze table visits partition (day=3) compute statistics;
----
error: FAILED: SemanticException [Error 10002]: Invalid column reference 'colour'
error: FAILED: SemanticException [Error 10006]: Partition not found {day=3}

create index by_name on table pets (name) as 'COMPACT' with deferred rebuild;
alter index by_name on pets rebuild;
show index on pets;
drop index by_name on pets;
show index on pets;
alter index by_name on pets rebuild;
----
note: not-in-hive-3
by_name	pets	name	default__pets_by_name__	compact
error: FAILED: SemanticException [Error 10003]: Invalid index by_name

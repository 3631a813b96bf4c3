create table hives_text (id int, site struct<Town:string>, yield decimal(4,1));
insert into hives_text select 1, named_struct('town', 'Ely'), 12.5 union all select 2, named_struct('town', 'Rye'), null;

# Only ORC and Parquet keep the case of a struct's field names.
create table hives_orc (id int, site struct<Town:string>, yield decimal(4,1)) stored as orc;
insert into hives_orc select * from hives_text;
select * from hives_text;
select * from hives_orc;
----
1	{"town":"Ely"}	12.5
2	{"town":"Rye"}	NULL
1	{"Town":"Ely"}	12.5
2	{"Town":"Rye"}	NULL

create table hives_parquet stored as parquet tblproperties ('parquet.compression'='snappy') as select * from hives_orc;
create table hives_avro stored as avro as select * from hives_parquet;
set hive.exec.compress.output=true;
set mapred.output.compression.type=BLOCK;
create table hives_rc stored as rcfile as select * from hives_avro;
create table hives_sequence stored as sequencefile as select * from hives_rc;
select * from hives_sequence;
----
1	{"town":"Ely"}	12.5
2	{"town":"Rye"}	NULL

# Old files are read with the table's new types, and by name.
alter table hives_orc change id id string;
alter table hives_orc change yield harvest decimal(4,1);
select concat(id, '!'), harvest from hives_orc;
----
1!	NULL
2!	NULL
note: column-not-in-file

set orc.force.positional.evolution=true;
select harvest from hives_orc;
----
12.5
NULL

alter table hives_rc change id id double;
select id from hives_rc;
----
1.0
2.0

@file /schemas/hive.avsc
{"type": "record", "name": "hive", "fields": [
  {"name": "id", "type": ["null", "long"]},
  {"name": "queen", "type": "string", "default": "unmarked"}]}

create external table hives_evolved stored as avro location '/user/hive/warehouse/hives_avro'
  tblproperties ('avro.schema.url'='hdfs:///schemas/hive.avsc');
insert into hives_evolved values (3, 'blue');
select * from hives_evolved;
----
1	unmarked
2	unmarked
3	blue

insert into hives_evolved values (4, null);
----
error: FAILED: Execution Error, org.apache.hadoop.hive.serde2.avro.AvroSerdeException: Field queen cannot be NULL.

@file /in/hives.csv
1,Ely

load data inpath '/in/hives.csv' into table hives_orc;
----
error: FAILED: SemanticException Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table.

create external table not_parquet (id int) stored as parquet location '/in';
select * from not_parquet;
----
error: FAILED: Execution Error, java.io.IOException: Malformed Parquet file /in/hives.csv. Invalid magic number.

# By position, Parquet finds the fields of a struct so too.
create external table renamed (n int, place struct<name:string>) stored as parquet
  location '/user/hive/warehouse/hives_parquet' tblproperties ('parquet.column.index.access'='true');
select * from renamed;
----
1	{"name":"Ely"}
2	{"name":"Rye"}

# A struct keeps its capitals only where Hive fetches the rows with no job.
create table capitals (id int, s struct<Ab:int,cD:array<struct<X:int>>>) stored as orc;
insert into capitals select 1, named_struct('Ab', 1, 'cD', array(named_struct('X', 2)));
select s from capitals where id = 1 limit 1;
select id, s from capitals order by id;
create table copied stored as orc as select s from capitals;
select s from copied;
----
{"Ab":1,"cD":[{"X":2}]}
1	{"ab":1,"cd":[{"x":2}]}
{"ab":1,"cd":[{"x":2}]}

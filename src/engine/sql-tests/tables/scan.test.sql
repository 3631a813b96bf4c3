@file /in/b.txt
3,Wren

@file /in/a.txt
1,Kite
2,Lark

@file /in/_SUCCESS
9,Hidden

create external table birds (id int, name string) row format delimited fields terminated by ',' location '/in';

# Files come in name order, without the hidden ones.
select *, input__file__name, block__offset__inside__file from birds;
----
1	Kite	hdfs://localhost:8020/in/a.txt	0
2	Lark	hdfs://localhost:8020/in/a.txt	7
3	Wren	hdfs://localhost:8020/in/b.txt	0

select id from birds tablesample (1 rows);
----
1

# A row is in the sample if it starts within it.
select id from birds tablesample (7b);
----
1
2

select id from birds tablesample (100 percent);
----
1
2
3

# Without AS, a command gives a key and the rest of the line. It sees a complex value as JSON.
select transform(id, name, array(id, null)) using 'cat' from birds where id = 1;
----
1	Kite	[1,null]

@explained
select transform(id) using 'perl clean.pl' from birds;
----
error: FAILED: Execution Error, [Error 20000]: Unable to initialize custom script 'perl clean.pl'
  perl: Skep cannot run this language. Its shell has Python, awk, sed, grep and bash scripts.

@file /in/old/c.txt
4,Dodo

@explained
select count(*) from birds;
----
error: FAILED: Execution Error, java.io.IOException: Not a file: hdfs://localhost:8020/in/old
  A table's rows are the files in its folder, and /in also holds the folder old. Move that folder away, declare the table PARTITIONED BY, or let Hive read subfolders.
  fix: SET mapreduce.input.fileinputformat.input.dir.recursive=true;

set mapreduce.input.fileinputformat.input.dir.recursive=true;
select count(*) from birds;
----
4

# Each partition keeps its own format and columns, which are converted to the table's.
create table sightings (id int) partitioned by (place string);
insert into sightings partition (place = 'moor') values (1);
alter table sightings set fileformat jsonfile;
alter table sightings change id id double;
alter table sightings add columns (note string);
insert into sightings partition (place = 'wood') values (2.5, 'faint');
set hive.exec.dynamic.partition.mode=nonstrict;
insert into sightings partition (place) values (3, 'where?', null);
select * from sightings;
----
note: columns-without-cascade
3.0	where?	__HIVE_DEFAULT_PARTITION__
1.0	NULL	moor
2.5	faint	wood

@optimized
select id from sightings where place is null;
----
3.0

# Compressed output gets the codec's extension.
set hive.exec.compress.output=true;
set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
create table packed as select * from birds;
select max(name), max(input__file__name) from packed;
----
Wren	hdfs://localhost:8020/user/hive/warehouse/packed/000000_0.gz

@file /all-wrong/a.csv
1,2,3,4,5,6,7
a,b,c,d,e,f,g
1,2,3,4,5,6,7

# Past a few columns with the same trouble, one note names the rest.
create external table all_wrong (a int, b int, c int, d int, e int, f int, g int)
  row format delimited fields terminated by ',' location '/all-wrong';
select count(a + b + c + d + e + f + g) from all_wrong;
----
2
note: text-became-null
note: text-became-null
note: text-became-null
note: text-became-null
note: text-became-null
note: more-columns

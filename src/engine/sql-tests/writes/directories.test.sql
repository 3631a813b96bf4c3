@file /out/notes.txt
keep me

@explained
insert overwrite directory '/out' select 1, 'a', null, array(1, 2);
----
note: directory-replaced
  INSERT OVERWRITE DIRECTORY replaces all that a folder holds: notes.txt went to the trash. Name a new folder for the result.

@cat /out/000000_0
----
1\x01a\x01\N\x011\x022

@cat /user/maria_dev/.Trash/Current/out/notes.txt
----
keep me

insert overwrite local directory '/tmp/out' row format delimited fields terminated by ',' null defined as '-' select 1.50, null;

@cat file:///tmp/out/000000_0
----
1.5,-

set hive.exec.compress.output=true;
set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
insert overwrite directory '/out' select 'zipped';
create external table unzipped (word string) location '/out';
insert into unzipped values ('twice');
select * from unzipped;
----
zipped
twice

@ls /out
----
000000_0.gz
000000_0_copy_1.gz

insert overwrite directory '/orc' stored as orc select 1, 'a';
create external table back (n int, s string) stored as orc location '/orc';
select * from back;
----
1	a

set mapred.reduce.tasks=3;
set mapreduce.job.reduces;
set hive.exec.reducers.max=many;
set nothing.here;
reset;
set mapred.reduce.tasks;
----
mapreduce.job.reduces=3
error: 'SET hive.exec.reducers.max=many' FAILED because hive.exec.reducers.max expects INT type value.
nothing.here is undefined
mapred.reduce.tasks=-1

@explained
set hive.exec.dynamic.partiton.mode=nonstrict;
set hive.vectorized.execution.enabled=true;
----
note: unknown-setting
  hive.exec.dynamic.partiton.mode is not a setting, so it changes nothing. Did you mean hive.exec.dynamic.partition.mode?
  fix: SET hive.exec.dynamic.partition.mode=nonstrict
note: unknown-setting
  hive.vectorized.execution.enabled changes nothing in Skep. It only tunes how Hive works, not what it answers.

reset;
set hivevar:limit=2;
set year=2024;
select ${limit}, ${hivevar:limit}, ${hiveconf:year}, '${system:user.name}';
set;
----
2	2	2024	maria_dev
year=2024
hivevar:limit=2

@explained
select '${year}';
----
${year}
note: undefined-variable
  ${year} has no value, so it stays as it is written. Write ${hiveconf:year}.

show conf 'hive.exec.reducers.max';
----
1009	INT	The most reducers that the size of the input can ask for.

@file file:///home/maria_dev/setup.hql
create table pets (id int);
insert into pets values (${limit});
select * from pets;

source setup.hql;
----
2

@file file:///home/maria_dev/loop.hql
source loop.hql;

source loop.hql;
source none.hql;
----
error: FAILED: SOURCE is nested more than 16 deep
error: File: none.hql is not a file.

add jar /lib/udfs.jar;
add file setup.hql;
add file none.py;
delete file none.py;
list files;
----
note: jar-not-used
note: resource-missing
setup.hql

create temporary function shout as 'com.example.Shout';
show functions like 'shou*';
select shout('a');
drop temporary function shout;
drop temporary function upper;
----
note: java-function
shout
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function shout
error: FAILED: SemanticException [Error 10301]: Cannot drop native function upper

create function whisper as 'com.example.Whisper' using jar 'hdfs:///lib/udfs.jar';
describe function extended whisper;
drop function whisper;
describe function whisper;
----
note: java-function
There is no documentation for function 'whisper'
Function class:com.example.Whisper
Function 'whisper' does not exist.

create temporary macro twice(x int) x * 2;
select twice(4);
describe function twice;
create temporary macro broken(x int) y * 2;
drop temporary macro twice;
select twice(4);
----
8
twice(x int) - A macro for x * 2
error: FAILED: SemanticException [Error 10004]: Line 1:37 Invalid table alias or column reference 'y': (possible column names are: x)
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function twice

set user.name=ada;
select current_user();
----
ada

# Locks and privileges do not stop a script. ROLLBACK does, since nothing would be taken back.
lock table pets shared;
create role keepers;
grant select on pets to user ada;
----
note: statement-skipped
note: statement-skipped
note: statement-skipped

rollback;
----
error: FAILED: SemanticException Skep does not support ROLLBACK

show conf 'hive.exec.parallel';
----
note: unknown-setting

show conf 'nothing';
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. invalid configuration name nothing

set hive.exec.dynamic.partition=TRUE;
set hive.enforce.bucketing=true;
set hive.exec.dynamic.partition='false';
set hive.exec.dynamic.partition;
----
note: setting-ignored
hive.exec.dynamic.partition=true

create table visits (n int) partitioned by (day int) row format delimited fields terminated by ';';
insert into visits partition (day=1) values (1);
alter table visits set fileformat orc;
insert into visits partition (day=2) values (2);
export table visits to '/out/visits';

@ls /out/visits
----
_metadata
day=1/
day=1/000000_0
day=2/
day=2/000000_0

import table again from '/out/visits';
select * from again;
----
1	1
2	2

import table again from '/out/visits';
----
error: FAILED: SemanticException [Error 10118]: Partition already exists day=1

import external table second partition (day=2) from '/out/visits';
select *, input__file__name from second;
----
2	2	hdfs://localhost:8020/out/visits/day=2/000000_0
note: unregistered-partitions

create table plain as select 'a' as s;
export table plain to '/out/plain';
drop table plain;
import from '/out/plain';
select * from plain;
----
a

import from '/out/plain';
import table visits from '/out/plain';
import from '/out';
export table plain to '/out';
----
error: FAILED: SemanticException [Error 10119]: Table exists and contains data files
error: FAILED: SemanticException [Error 10120]: The existing table is not compatible with the import spec.
error: FAILED: SemanticException [Error 10027]: Invalid path ''/out''
error: FAILED: SemanticException Invalid path ''/out'': Target is not an empty directory : hdfs://localhost:8020/out

create table keepers (id int, name string, town string);
insert into keepers values (1, 'Ada', 'Ely'), (2, 'Bo', 'Diss'), (3, 'Cy', 'Ely'), (4, 'Di', null);
create table hives (id int, keeper int, frames int);
insert into hives values (10, 1, 8), (11, 1, 12), (12, 2, 10), (13, null, 10), (14, 2, 12);

create table visits (hive int, kilos double) partitioned by (year int);
insert into visits partition (year = 2022) values (10, 1.5);
insert into visits partition (year = 2023) values (10, 2.5), (12, 4);

@optimized
explain select keeper, sum(kilos) as kilos from visits v join hives h on v.hive = h.id where year > 2022 and frames > 8 group by keeper order by kilos desc limit 3;
----
STAGE DEPENDENCIES:
  Stage-1 is a root stage
  Stage-0 depends on stages: Stage-1
(empty)
STAGE PLANS:
  Stage: Stage-1
    Edges:
      Map 2 <- Map 1 (BROADCAST_EDGE)
      Reducer 3 <- Map 2 (SIMPLE_EDGE)
      Reducer 4 <- Reducer 3 (SIMPLE_EDGE)
    Vertices:
      Map 1
        Map Operator Tree:
          TableScan
            alias: h
            table: default.hives
            columns: id, keeper, frames
            Filter Operator
              predicate: (frames > 8)
              Select Operator
                expressions: id (type: int), keeper (type: int)
                outputColumnNames: id, keeper
                HashTable Sink Operator
      Map 2
        Map Operator Tree:
          TableScan
            alias: v
            table: default.visits
            columns: hive, kilos
            partition filter: (year > 2022)
            partitions read: 1 of 2
            Map Join Operator
              condition map: Inner Join
              keys: (hive = id)
              held in memory: hives, the right side
              input vertices: Map 1
              Reduce Output Operator
                Map-reduce partition columns: keeper (type: int)
      Reducer 3
        Reduce Operator Tree:
          Group By Operator
            aggregations: sum(kilos)
            keys: keeper (type: int)
            mode: complete
            outputColumnNames: keeper, sum
            Select Operator
              expressions: keeper (type: int), sum (type: double)
              outputColumnNames: keeper, kilos
              Reduce Output Operator
                key expressions: kilos (type: double), keeper (type: int)
                sort order: -+
      Reducer 4
        Reduce Operator Tree:
          Sort Operator
            keys: kilos DESC, keeper
            scope: all rows
            top n: 3
            Limit
              Number of rows: 3
              File Output Operator
(empty)
  Stage: Stage-0
    Fetch Operator

@optimized
explain analyze select id from hives where frames = 10;
----
STAGE DEPENDENCIES:
  Stage-1 is a root stage
  Stage-0 depends on stages: Stage-1
(empty)
STAGE PLANS:
  Stage: Stage-1
    Vertices:
      Map 1
        Map Operator Tree:
          TableScan
            alias: hives
            table: default.hives
            columns: id, frames
            Statistics: Num rows: 5 Time: 0.0 ms
            Filter Operator
              predicate: (frames = 10)
              Statistics: Num rows: 2 Time: 0.0 ms
              Select Operator
                expressions: id (type: int)
                outputColumnNames: id
                Statistics: Num rows: 2 Time: 0.0 ms
                File Output Operator
(empty)
  Stage: Stage-0
    Fetch Operator

@optimized
explain dependency select * from visits where year = 2022;
----
{"input_tables":[{"tablename":"default@visits","tabletype":"MANAGED_TABLE"}],"input_partitions":[{"partitionName":"default@visits@year=2022"}]}

# Explaining runs nothing.
@optimized
explain insert overwrite table hives select 1, 1, 1;
----
STAGE DEPENDENCIES:
  Stage-1 is a root stage
  Stage-0 depends on stages: Stage-1
(empty)
STAGE PLANS:
  Stage: Stage-1
    Vertices:
      Map 1
        Map Operator Tree:
          Values
            number of rows: 1
            Select Operator
              expressions: 1 (type: int), 1 (type: int), 1 (type: int)
              outputColumnNames: _c0, _c1, _c2
              File Output Operator
                destination: default.hives
(empty)
  Stage: Stage-0
    Move Operator

explain drop table hives;
----
STAGE DEPENDENCIES:
  Stage-0 is a root stage
(empty)
STAGE PLANS:
  Stage: Stage-0
    Drop Table Operator

select count(*) from hives;
----
5

explain select nothing from hives;
----
error: FAILED: SemanticException [Error 10004]: Line 1:15 Invalid table alias or column reference 'nothing': (possible column names are: id, keeper, frames)

set hive.mapred.mode=strict;
select * from visits;
----
error: FAILED: SemanticException [Error 10056]: Queries against partitioned tables without a partition filter are disabled for safety reasons.

select * from hives order by id;
----
error: FAILED: SemanticException Order by-s without limit are disabled for safety reasons.

select * from hives, keepers;
----
error: FAILED: SemanticException Cartesian products are disabled for safety reasons.

select count(*) = 5e0 from hives;
----
error: FAILED: SemanticException [Error 10014]: Line 1:7 Unsafe compares between different types are disabled for safety reasons.

select * from visits v join hives h on v.hive = h.id where year = 2022 order by kilos limit 1;
----
10	1.5	2022	10	1	8

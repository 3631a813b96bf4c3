create table stock (item string, amount int default 1) partitioned by (shop string) stored as orc tblproperties ('transactional'='true');
insert into stock partition (shop='a') values ('pen', 5), ('ink', 2), ('pad', 7), (null, 0);
create table moves (item string, change int, shop string);
insert into moves values ('pen', 3, 'a'), ('ink', -2, 'a'), ('cap', 4, 'b'), ('nib', -1, 'b'), (null, 9, 'a');

# A row takes the first clause that applies, or none.
merge into stock as s using moves m on s.item = m.item
when matched and s.amount + m.change = 0 then delete
when matched then update set amount = amount + change
when not matched and m.change > 0 then insert values (m.item, m.change, m.shop);
select * from stock;
----
pen	8	a
pad	7	a
NULL	0	a
NULL	9	a
cap	4	b

merge into stock using (select 'nib' item union all select 'pen' union all select 'pen') m on stock.item = m.item
when not matched then insert (shop, item) values ('b', m.item);
select * from stock where shop = 'b';
----
cap	4	b
nib	1	b

# Two source rows for one target row are refused, even if only one passes the clause's condition.
insert into moves values ('pen', 100, 'a');
merge into stock s using moves m on s.item = m.item when matched and m.change = 100 then update set amount = m.change;
----
error: FAILED: Execution Error, return code 2: Cardinality Violation in Merge statement

set hive.merge.cardinality.check=false;
merge into stock s using moves m on s.item = m.item when matched and m.change = 100 then update set amount = m.change;
select amount from stock where item = 'pen';
----
100

merge into stock s using moves m on s.item = m.item when matched then delete when matched then update set amount = 0;
----
error: FAILED: SemanticException [Error 10404]: Line 1:52 MERGE statement with both UPDATE and DELETE clauses requires "AND <boolean>" on the 1st WHEN MATCHED clause

merge into stock s using moves m on s.item = m.item when not matched then insert values (m.item);
----
error: FAILED: SemanticException [Error 10044]: Line 1:52 Cannot insert into target table because column number/types are different 'stock': Table insclause-0 has 3 columns, but query has 1 columns.

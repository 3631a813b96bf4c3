# Managed tables lie under MANAGEDLOCATION, and external ones under LOCATION.
create database shop location '/shop/external' managedlocation '/shop/managed' with dbproperties ('a'='b');
create table shop.sales as select 1 n;
create external table shop.visits (n int);
show create database shop;
----
note: not-in-hive-3
CREATE DATABASE `shop`
LOCATION
  'hdfs://localhost:8020/shop/external'
MANAGEDLOCATION
  'hdfs://localhost:8020/shop/managed'
WITH DBPROPERTIES (
  'a'='b')

@ls /shop
----
external/
external/visits/
managed/
managed/sales/
managed/sales/000000_0

# Tables stay where they are when the folder changes, and a renamed one moves only within it.
alter database shop set managedlocation '/shop/later';
create table shop.stock as select 2 n;
alter table shop.stock rename to shop.store;
----
note: not-in-hive-3

@ls /shop
----
external/
external/visits/
later/
later/store/
later/store/000000_0
managed/
managed/sales/
managed/sales/000000_0

alter database shop rename to market;
create table market.prices (n int);
select * from market.sales union all select * from market.store;
----
note: folder-kept
note: not-in-hive-3
1
2

@ls /shop/later
----
prices/
store/
store/000000_0

create database same location '/same' managedlocation '/same/';
create database apart location '/apart';
alter database apart set managedlocation '/apart';
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Managed and external locations for database cannot be the same
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Managed and external locations for database cannot be the same

# DROP removes both folders, but for one that another database uses.
create database one location '/both/one' managedlocation '/both/managed';
create database two location '/both/two' managedlocation '/both/managed';
create table one.a as select 1 n;
create table two.b as select 2 n;
drop database one cascade;
----
note: not-in-hive-3
note: not-in-hive-3
note: folder-kept

@ls /both
----
managed/
managed/b/
managed/b/000000_0
two/

drop database two cascade;

@ls /both

create database shop comment 'Sales' with dbproperties ('team'='blue');
create database if not exists shop;
create schema stock location '/data/stock';

show databases;
----
default
shop
stock

show databases like 'sh*|def*';
----
default
shop

alter database shop set dbproperties ('year'='2024');
alter database shop set owner user ada;
describe database extended shop;
----
shop	Sales	hdfs://localhost:8020/user/hive/warehouse/shop.db	ada	USER	{team=blue, year=2024}

show create database shop;
----
CREATE DATABASE `shop`
COMMENT
  'Sales'
LOCATION
  'hdfs://localhost:8020/user/hive/warehouse/shop.db'
WITH DBPROPERTIES (
  'team'='blue',\x20
  'year'='2024')

@explained
create database shop;
use shpo;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. Database shop already exists
  CREATE DATABASE IF NOT EXISTS lets a script run a second time.
  fix: USE shop
error: FAILED: SemanticException [Error 10072]: Database does not exist: shpo
  Did you mean shop?
  fix: shop

use stock;
create table items (id int);

@ls /data/stock
----
items/

@explained
drop database stock;
drop database default;
drop database nothing;
drop database if exists nothing;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. InvalidOperationException(message:Database stock is not empty. One or more tables exist.)
  It holds items. Add CASCADE to drop them with it.
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. MetaException(message:Can not drop default database)
error: FAILED: SemanticException [Error 10072]: Database does not exist: nothing
  The databases are default, shop and stock.

# Dropping the current database leaves the session in the default one.
drop database stock cascade;
create table items (id int);
show tables in default;
----
items

@ls /user/maria_dev/.Trash/Current/data
----
stock/
stock/items/

# The warehouse setting decides where later databases go.
set hive.metastore.warehouse.dir = /user/ada/warehouse;
create database own;
describe database own;
----
own		hdfs://localhost:8020/user/ada/warehouse/own.db	maria_dev	USER

# Renaming is Skep's own: all of the database moves, or none of it.
create database meadow comment 'by the river';
alter database meadow set owner role keepers;
create table meadow.hives (id int);
insert into meadow.hives values (1);
use meadow;
create view near as select id from hives;
create view far as select id from meadow.hives;
alter database meadow rename to orchard;
select * from meadow.far;
----
error: FAILED: Execution Error, return code 1 from org.apache.hadoop.hive.ql.exec.DDLTask. The view far names the database meadow in its query
1

drop view far;
alter database meadow rename to orchard;
select current_database(), id from near;
describe database orchard;
show databases like 'meadow';
----
note: not-in-hive-3
orchard	1
orchard	by the river	hdfs://localhost:8020/user/ada/warehouse/orchard.db	keepers	ROLE

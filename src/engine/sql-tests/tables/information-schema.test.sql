create database shop;
create table shop.items (id int, name varchar(20), price decimal(6,2), tags array<string>) partitioned by (added date);
create view cheap as select name from shop.items where price < 1;
create temporary table scratch (a int);

select schema_name, schema_owner, sql_path from information_schema.schemata;
select table_schema, table_name, table_type, is_insertable_into from INFORMATION_SCHEMA.TABLES;
select table_name, view_definition, is_updatable from information_schema.views;
----
default	public	hdfs://localhost:8020/user/hive/warehouse
shop	maria_dev	hdfs://localhost:8020/user/hive/warehouse/shop.db
default	cheap	VIEW	NO
shop	items	BASE_TABLE	YES
cheap	select name from shop.items where price < 1	false

select column_name, ordinal_position, data_type, character_maximum_length, numeric_precision, numeric_scale
from information_schema.columns where table_name = 'items' order by ordinal_position;
----
id	0	int	NULL	10	NULL
name	1	varchar(20)	20	NULL	NULL
price	2	decimal(6,2)	NULL	6	2
tags	3	array<string>	NULL	NULL	NULL

# A view of it follows the catalogue.
create view widths as select t.table_name, count(*) as width from information_schema.tables t
  join information_schema.columns c on c.table_schema = t.table_schema and c.table_name = t.table_name group by t.table_name;
alter table shop.items add columns (stock int);
select * from widths order by table_name;
----
cheap	1
items	5
widths	2

use information_schema;
show tables;
describe schemata;
select count(*) from table_privileges;
----
column_privileges
columns
schemata
table_privileges
tables
views
catalog_name	string
schema_name	string
schema_owner	string
default_character_set_catalog	string
default_character_set_schema	string
default_character_set_name	string
sql_path	string
0

create table mine (a int);
----
error: FAILED: SemanticException information_schema is built in, and can only be queried

insert into information_schema.tables values (1);
----
error: FAILED: SemanticException [Error 10001]: Table not found information_schema.tables

@explained
select * from information_schema.colums;
----
error: FAILED: SemanticException [Error 10001]: Line 1:33 Table not found 'colums'
  The database information_schema has no table colums. Did you mean columns?
  fix: columns

# A database of that name hides it.
create database information_schema;
show tables in information_schema;

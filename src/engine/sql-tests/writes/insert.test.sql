create table pets (id int, name string, weight decimal(4,1), born date) row format delimited fields terminated by ',';
insert into pets values (1, 'Rex', 12.25, '2020-01-31'), (-2, null, 3, null);

# Each INSERT INTO adds a file.
insert into table pets (name, id) select upper(name), id + 10 from pets where id = 1;

@ls /user/hive/warehouse/pets
----
000000_0
000000_0_copy_1

@cat /user/hive/warehouse/pets/000000_0
----
1,Rex,12.3,2020-01-31
-2,\N,3.0,\N

select * from pets;
----
1	Rex	12.3	2020-01-31
-2	NULL	3.0	NULL
11	REX	NULL	NULL

# OVERWRITE reads the table before it replaces it, and the old files go to the trash.
insert overwrite table pets select * from pets where id > 0;
select id from pets;
----
1
11

@ls /user/maria_dev/.Trash/Current/user/hive/warehouse/pets
----
000000_0
000000_0_copy_1

@explained
insert overwrite table pets values ('id', 'name', '', 'soon'), ('7', 'Tom', '1000', '31/01/2020');
select * from pets;
----
note: text-became-null
  pets.id: 1 value, 'id', does not fit INT and became NULL. That looks like a header row: give the table it comes from TBLPROPERTIES ('skip.header.line.count'='1').
note: text-became-null
  pets.weight: 1 value, '1000', does not fit DECIMAL(4,1) and became NULL.
note: text-became-null
  pets.born: 2 values, the first of them 'soon', do not fit DATE and became NULL.
NULL	name	NULL	NULL
7	Tom	NULL	NULL

insert overwrite table pets select * from pets where false;
select count(*) from pets;
----
0

@explained
insert into pets values (1, 'Rex');
----
error: FAILED: SemanticException [Error 10044]: Line 1:12 Cannot insert into target table because column number/types are different 'pets': Table insclause-0 has 4 columns, but query has 2 columns.
  Give values for id, name, weight, born, in that order.

insert into pets (id, nmae) values (1, 'Rex');
----
error: FAILED: SemanticException 'nmae' in insert schema specification is not found among regular columns of default.pets nor dynamic partition columns.

insert into pets (id, id) values (1, 2);
----
error: FAILED: SemanticException Duplicate column name detected in default.pets table schema specification

insert into pets (id) select array(1);
----
error: FAILED: SemanticException [Error 10044]: Line 1:12 Cannot insert into target table because column number/types are different: Cannot convert column id from array<int> to int.

create view names as select name from pets;
insert into names values ('Rex');
----
error: FAILED: SemanticException [Error 10090]: A view cannot be used as target table for LOAD or INSERT

# Every branch sees the tables as they were.
create table seen (id int);
insert into seen values (1), (2);
from seen insert into seen select id + 10 insert into pets (id) select count(*);
select * from seen;
select id from pets;
----
1
2
11
12
2

from seen insert into seen select 1 insert into seen select 2;
from seen insert into seen select 1 insert overwrite table seen select 2;
----
error: FAILED: SemanticException [Error 10087]: The same output cannot be present multiple times:  default.seen
error: FAILED: SemanticException [Error 10087]: The same output cannot be present multiple times:  default.seen

# A random source is drawn once, so each row goes to just one branch.
create table train (id int);
create table holdout (id int);
with drawn as (select pos, rand() r from (select posexplode(split(space(199), ' '))) t)
from drawn insert into train select pos where r < 0.5 insert into holdout select pos where r >= 0.5;
select count(*), count(distinct id) from (select * from train union all select * from holdout) t;
show tables 'shared*';
----
200	200

create table codes (short varchar(3), fixed char(2), small decimal(2,1));

@explained
insert into codes values ('abcd', 'ab  ', 9.95), ('abc', 'é', 1);
----
note: value-cut
  codes.short: 1 value, 'abcd', does not fit VARCHAR(3) and lost the end.
note: value-became-null
  codes.small: 1 value, '9.95', does not fit DECIMAL(2,1) and became NULL.

@explained
insert into pets (id, name) select name, id from pets;
----
note: columns-by-position
  INSERT fills columns by position, not by name: the selected name goes into id. The order is id, name.

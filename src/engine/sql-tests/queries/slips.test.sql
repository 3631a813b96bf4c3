create table staff (id int, name string, hired date);
insert into staff values (1, 'Ada Lane', '2019-05-01'), (2, 'Bo 77', '2021-03-04');

@explained
select split(name, '\s+') from staff;
----
["Ada Lane"]
["Bo 77"]
note: lost-backslash
  In a string, Hive reads \s as a plain s. To keep the backslash, as a regular expression needs, write \\s.
  fix: '\\s+'

@explained
select id from staff where hired > 2020-01-01;
----
1
2
note: unquoted-date
  Without quotes, 2020-01-01 is arithmetic. A date is written as '2020-01-01'.
  fix: '2020-01-01'

@explained
select id from staff where hired > '01/01/2020';
----
note: constant-gave-null
  Hive wants a date (yyyy-MM-dd) here, so it makes NULL of '01/01/2020'.

select id from staff where id <> 'one';
----
note: constant-gave-null

@explained
select id from staff where name like 'A*';
----
note: like-star
  To LIKE, * is just a star. The sign for any characters is %.
  fix: 'A%'

@explained
select id from staff where id between 2 and 1;
----
note: reversed-range
  Nothing lies BETWEEN 2 and 1: the lower end must come first.
  fix: 1 AND 2

@explained
select get_json_object('{"a":1}', 'a');
----
NULL
note: json-path
  A path starts with $, which stands for the whole JSON text. Any other gives NULL.
  fix: '$.a'

# These mean what they say.
select split(name, '\\s+'), 2020 - 10 - 10, 'it\'s\t', name like '%*', get_json_object('{"a":1}', '$.a')
from staff where hired > '2020-01-01' and id between '1' and 2;
----
["Bo","77"]	2000	it's		false	1

@explained
select id from staff where name = IT;
----
error: FAILED: SemanticException [Error 10004]: Line 1:34 Invalid table alias or column reference 'IT': (possible column names are: id, name, hired)
  There is no column it. If you meant text, put it in quotes: 'IT'.

@explained
select word from staff lateral view explode(split(name, ' ')) as word;
----
error: FAILED: ParseException line 1:62 mismatched input 'as' expecting Identifier near ')' in lateral view
  A LATERAL VIEW needs a name of its own before AS.
  fix: v AS

@explained
create table guests (id int, first name string);
----
error: FAILED: ParseException line 1:35 cannot recognize input near 'name' 'string' ')' in column type
  A column's name cannot have a space, except in backticks. Join the words with _.

@explained
hdfs dfs -ls /;
----
error: FAILED: ParseException line 1:0 cannot recognize input near 'hdfs' 'dfs' '-'
  That is a command for the Terminal view. Within Hive, write dfs -ls /; and so on.

@explained
select count(*) filter (where id > 1) from staff;
----
error: FAILED: ParseException line 1:23 missing EOF at '(' near 'filter'
  Hive has no FILTER. Write count(CASE WHEN condition THEN 1 END).

@explained
select trunc(hired, 'month'), trunc(hired, 'MM') from staff where id = 2;
----
NULL	2021-03-01
note: unknown-unit
  trunc knows the units YEAR, YYYY, YY, QUARTER, Q, MONTH, MON, MM, in capitals. Any other gives NULL.
  fix: 'MONTH'

@explained
set hive.exec.dynamic.partition.mode nonstrict;
----
hive.exec.dynamic.partition.mode nonstrict is undefined
note: setting-ignored
  Without =, SET only shows a setting, so nothing has changed.
  fix: SET hive.exec.dynamic.partition.mode=nonstrict

create table clicks (price string, amount string, seconds bigint, millis bigint);
insert into clicks values ('$5', '5', 1600000000, 1600000000000), ('7', '7', 1600000060, 1600000060000);

@explained
select sum(price), sum(amount) from clicks;
----
7.0	12.0
note: conversion-gave-null
  In 1 row, price does not convert to DOUBLE. The first is '$5'. Hive adds those up as 0.

@explained
create table cleaned as select cast(price as int) price, cast(amount as int) amount from clicks;
----
note: conversion-gave-null
  In 1 row, price does not convert to INT. The first is '$5'. Hive makes NULL of those.

@explained
select cast(seconds as timestamp), year(from_unixtime(millis)) > 2020 from clicks limit 1;
----
1970-01-19 12:26:40	true
note: epoch-unit
  seconds seems to count seconds (1600000000), but CAST takes a whole number as milliseconds. Write from_unixtime(seconds).
note: epoch-unit
  millis seems to count milliseconds (1600000000000), but from_unixtime takes seconds. Write from_unixtime(millis DIV 1000).

select cast(millis as timestamp), from_unixtime(seconds) from clicks limit 1;
----
2020-09-13 12:26:40	2020-09-13 12:26:40

@explained
create table changing (id int) stored as orc tblproperties ('transaction'='true', 'owner'='ada');
----
note: misspelt-property
  The property 'transaction' is stored, but changes nothing. Did you mean 'transactional'?

create table semicolons (name string) row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
  with serdeproperties ('separatorchar'=';', 'quoteChar'='"');
----
note: misspelt-property

create table headed (id int) tblproperties ('skip.header.line.count'='1');

@explained
insert into headed values (1), (2);
select * from headed;
----
note: written-rows-skipped
  headed has skip.header.line.count, but INSERT writes only rows, so queries will skip real rows of each new file. Insert into a table without that property.
2
note: skipped-real-row
  Line 1 of /user/hive/warehouse/headed/000000_0 is skipped as a header, but looks like data: '1'. skip.header.line.count holds for every file of headed, whether it has a header or not.

# Only the first line of a query was selected.
@explained
select name, c.price;
select c.price;
select *;
----
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'name': (possible column names are: )
  The query has no FROM, so it has no columns. Is only a part of it selected, or does a semicolon end it too soon? If you meant text, put it in quotes: 'name'.
error: FAILED: SemanticException [Error 10004]: Line 1:7 Invalid table alias or column reference 'c': (possible column names are: )
  The query has no FROM, so it has no columns. Is only a part of it selected, or does a semicolon end it too soon?
error: FAILED: SemanticException Line 1:7 Invalid column reference '*'
  The query has no FROM, so it has no columns. Is only a part of it selected, or does a semicolon end it too soon?

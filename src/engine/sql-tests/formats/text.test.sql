@file /notes/notes.txt
a|b|c,d,e

# The last field of a struct takes the rest too.
create external table notes (s struct<p:string, q:string>, rest string)
  row format delimited fields terminated by ',' collection items terminated by '|' location '/notes'
  tblproperties ('serialization.last.column.takes.rest'='true');
select * from notes;
----
{"p":"a","q":"b|c"}	d,e

@file /poems/poems.txt
one
two.three.four

create external table poems (poem string) location '/poems';
select poem from poems;
----
one
two.three.four

set textinputformat.record.delimiter=.;
select replace(trim(poem, '\n'), '\n', '/') from poems;
----
one/two
three
four

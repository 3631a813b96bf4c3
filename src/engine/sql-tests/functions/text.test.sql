create table words (w string, n int, b boolean);
insert into words values ('a🐝é', 2, true), ('', 0, false), (null, null, null);

# Positions and lengths count code points.
select length(w), substr(w, n, 1), substr(w, -2), instr(w, 'é'), reverse(w), lpad(w, 4, '*') from words;
----
3	🐝	🐝é	3	é🐝a	*a🐝é
0			0		****
NULL	NULL	NULL	NULL	NULL	NULL

# concat spells a BOOLEAN in small letters, and CAST in capitals.
select concat('is ', b), cast(b as string) from words;
----
is true	TRUE
is false	FALSE
NULL	NULL

# Empty padding gives NULL, and empty text is found at 1 wherever the search starts.
select lpad(w, n, ''), locate('', 'abc', n) from words;
----
NULL	1
NULL	0
NULL	0

select concat_ws('-', w, array('x', null)), split('a,,b,', ','), str_to_map('a:1,b') from words where n = 2;
----
a🐝é-x-null	["a","","b",""]	{"a":"1","b":null}

# No match gives empty text; a group that took no part gives NULL.
select regexp_extract('bee', 'x(.)', 1), regexp_extract('bee', '(x)?b', 1), regexp_replace('a.b', '(\\.)', '\\$$1');
----
	NULL	a$.b

select regexp_extract(w, 'a', 1) from words;
----
error: FAILED: Execution Error, java.lang.IndexOutOfBoundsException: No group 1

select split(w, '*') from words;
----
error: FAILED: Execution Error, java.util.regex.PatternSyntaxException: Dangling meta character '*'

select printf('%,d|%-5s|%08.2f|%e|%x|%s', 1234567, 'ab', 2.675D, 1234.5D, -1, null);
----
1,234,567|ab   |00002.68|1.234500e+03|ffffffff|null

select printf('%d', w) from words;
----
error: FAILED: Execution Error, java.util.IllegalFormatException: %d cannot print a value of type STRING

select format_number(2.5D, 0), format_number(2.675D, 2), format_number(-1234.5, '#,##0.00;(#)'), format_number(0.5, '#.##');
----
2	2.67	(1,234.50)	0.5

select get_json_object('{"2":1.50,"1":[{"k":9007199254740993},{"k":2}]}', path)
from (select explode(array('$', '$.2', '$.1.k', '$.1[0].k', '$.x', 'x')) as path) paths;
----
{"2":1.5,"1":[{"k":9007199254740993},{"k":2}]}
1.5
[9007199254740993,2]
9007199254740993
NULL
NULL

select xpath_int('<a>', 'a');
----
error: FAILED: Execution Error, Invalid expression 'a'

select repeat('ab', 2000000000);
----
error: FAILED: Execution Error, the text would be longer than 100,000,000 characters

select substr(w) from words;
----
error: FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments 'substr(w)': There are too few arguments

select concat_ws(',', n) from words;
----
error: FAILED: SemanticException [Error 10016]: Line 1:22 Argument type mismatch 'n': Argument 2 must be text or an array of text, not INT

select sentences('A jar costs $4.50, i.e. 9% more. Well-fed bees?! Yes');
----
[["A","jar","costs","i.e","9%","more"],["Well-fed","bees"],["Yes"]]

# An empty array counts as empty text, and str_to_map drops the empty pairs at the end.
select concat_ws(',', 'a', array(), 'b'), str_to_map('a:1,,'), str_to_map(','), str_to_map('');
----
a,,b	{"a":"1"}	{}	{"":null}

select conv('0x1f', 16, 10), conv('0x', 36, 10), conv('+5', 10, 2);
----
0	33	0

select format_number(x, pattern) from (select stack(8,
  1234.5D, '0.00E0',
  0.00012345D, '##0.##E0',
  12345D, '00.###E00',
  99995D, '0.000E0',
  -1234.5D, '0.0E0;(0)',
  0D, '0.0E0',
  0.0123D, '0.0‰',
  12D, '#.') as (x, pattern)) formats;
----
1.23E3
123.45E-6
12.345E03
1.000E5
(1.2E3)
0.0E0
12.3‰
12.

# The path says whether the text is an array.
select get_json_object('[{"k":1},{"k":2}]', path)
from (select explode(array('$.[1].k', '$[1].k', '$[*].k', '$.k')) as path) paths;
----
2
2
[1,2]
NULL

select hex(encode('€', 'windows-1252')), decode(unhex('B7E4'), 'GBK');
----
80	蜂

select mask('Ab', '', null), mask_first_n('Abcdef', null), mask(cast(null as string));
----
Xx	Xxxxef	NULL

select xpath_string('<n:a><n:b><![CDATA[<x:y>]]></n:b></n:a>', 'a/b');
----
<x:y>

select lpad(w, 2) from words;
----
error: FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments 'lpad(w, 2)': There are too few arguments

select greatest(n) from words;
----
error: FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch 'greatest(n)': There are too few arguments

select substring_index(w, '🐝', null), substring_index(w, '🐝', n - 1), n from words;
----
NULL	a	2
		0
NULL	NULL	NULL

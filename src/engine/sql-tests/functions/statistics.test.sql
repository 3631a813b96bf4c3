create table readings (n int, t string);
insert into readings values (1, '1'), (2, '2'), (2, 'n/a'), (10, null), (null, '6');

select sum(t), avg(t), var_pop(t) from readings;
----
9.0	2.25	4.666666666666667
note: conversion-gave-null
note: conversion-gave-null

select percentile(n, array(0, 0.5, 0.9)), percentile_approx(n, 0.5), histogram_numeric(n, 2) from readings;
----
[1.0,2.0,7.600000000000001]	1.5	[{"x":1.6666666666666665,"y":3.0},{"x":10.0,"y":1.0}]

select collect_list(n), var_samp(n), percentile(n, 0.5), corr(n, n) from readings where n > 10;
----
[]	NULL	NULL	NULL

select percentile(n / 2, 0.5) from readings;
----
error: FAILED: SemanticException [Error 10014]: Line 1:18 Wrong arguments 'n / 2': Argument 1 must be a whole number (percentile_approx takes any), not DOUBLE

select percentile(n, 50) from readings;
----
error: FAILED: SemanticException [Error 10016]: Line 1:21 Argument type mismatch '50': A percentile is written as a fraction from 0 to 1, such as 0.5 for the median

# Inside a struct, min takes NULL as the greatest value and max as the least.
select min(struct(n)), max(struct(n)) from readings;
----
{"col1":1}	{"col1":10}

select rand(7) from readings limit 2;
----
0.7306990420600421
0.7491696031336331

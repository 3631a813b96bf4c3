create table flights as select stack(9, 'b', 2, 60, 'a', 1, 20, 'a', 2, 30, 'a', 3, 0, 'a', 4, 40, 'a', 5, 5, 'b', 1, 50, 'b', 3, 70, 'b', 4, 80) as (k, d, delay);

# The rows of the next four queries are those of Hive 2.3.10.
select k, d, sz, first_day, after from matchpath(on flights partition by k order by d
  arg1('LATE.LATE+'), arg2('LATE'), arg3(delay > 15), arg4('k, d, size(tpath) as sz, tpath[0].d as first_day, d + 1 as after'));
----
a	1	2	1	2
b	1	3	1	2
b	2	2	2	3
b	3	1	3	4

select k, d, sz from matchpath(on flights partition by k order by d
  arg1('LATE*.OK'), arg2('LATE'), arg3(delay > 15), arg4('OK'), arg5(delay <= 15), arg6('k, d, size(tpath) sz')) m;
----
a	1	3
a	2	2
a	3	1

select k, d, sz from matchpath(on flights distribute by k sort by d desc
  arg1('late.Late*'), arg2('LATE'), arg3(delay > 15), arg4('select k, d, size(tpath) sz'));
----
a	4	1
a	2	2
a	1	1
b	4	4
b	3	3
b	2	2
b	1	1

select k, d, sz from matchpath(on flights partition by k order by d
  arg1('OK.LATE+.OK'), arg2('LATE'), arg3(delay > 15), arg4('OK'), arg5(delay <= 15), arg6('k, d, size(tpath) sz'));
----
a	3	3

select * from matchpath(on (select * from flights where k = 'a') f order by d arg1('OK.LATE'), arg2('LATE'), arg3(delay > 15), arg4('OK'), arg5(delay <= 15), arg6('tpath'));
----
[{"k":"a","d":3,"delay":0},{"k":"a","d":4,"delay":40}]

select * from matchpath(on flights partition by k order by d arg1('LATE.X'), arg2('LATE'), arg3(delay > 15), arg4('k'));
----
error: FAILED: SemanticException Line 1:66 Unknown Symbol X

select * from matchpath(on flights partition by k order by d arg1('LATE'), arg2('LATE'), arg3(delay), arg4('k'));
----
error: FAILED: SemanticException Line 1:94 MatchPath: this argument must be a condition

select * from matchpath(on flights partition by k order by d arg1('LATE'), arg2('LATE'), arg3(delay > 15), arg4('k, nothing'));
----
error: FAILED: SemanticException [Error 10004]: Line 1:10 Invalid table alias or column reference 'nothing': (possible column names are: k, d, delay, tpath) in definition of matchpath

select * from matchpath(on flights partition by k order by d);
----
error: FAILED: SemanticException Line 1:14 MatchPath: wrong number of arguments

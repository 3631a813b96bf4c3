create table times as select timestamp '2021-01-03 15:04:05.0607' as t;

select cast(t as string format 'YYYY-MM-DD HH24:MI:SS.FF'), cast(t as string format 'dd/mm/yy hh12:mi a.m.'), cast(t as string format 'YYYY-MM-DDtHH24:MI:SS.FF3z'),
  cast(t as string format 'FMDay, FMDD Month"of" RRRR'), cast(t as varchar(7) format 'MON dy DDD'), cast(t as string format 'Q WW W D SSSSS Y'),
  cast(t as string format 'IYYY-IW-ID'), cast(cast(t as date) as string format 'HH:MI PM FF') from times;
----
2021-01-03 15:04:05.0607	03/01/21 03:04 p.m.	2021-01-03T15:04:05.060Z	Sunday, 3 January  of 2021	JAN sun	1 01 1 1 54245 1	2020-53-7	12:00 AM 0
note: not-in-hive-3

select cast('01-05-2017' as date format 'DD-MM-YYYY'), cast('19-. ;1/1' as date format 'YYYY-MM-DD'), cast('20240309' as date format 'yyyymmdd'),
  cast('9 SEPTEMBER 75' as date format 'DD month RR'), cast('9 sep 75' as date format 'DD MON YY'), cast('2024 366' as date format 'YYYY DDD'),
  cast('2020-53-sun' as date format 'IYYY-IW-DY'), cast(null as date format 'YYYY-MM-DD');
----
2017-05-01	2019-01-01	2024-03-09	1975-09-09	2075-09-09	2024-12-31	2021-01-03	NULL
note: not-in-hive-3

select cast('2019-01-01 12:30 a.m.' as timestamp format 'YYYY-MM-DD HH12:MI PM'), cast('2019-01-01t11:00:01.5Z' as timestamp format 'YYYY-MM-DDTHH24:MI:SS.FFZ'),
  cast('2019-01-01 3661 -05:30' as timestamp format 'YYYY-MM-DD SSSSS TZH:TZM'), cast('2019-1-01' as timestamp format 'FXYYYY-FMMM-DD');
----
2019-01-01 00:30:00	2019-01-01 11:00:01.5	2019-01-01 01:01:01	2019-01-01 00:00:00
note: not-in-hive-3

@explained
select cast('2019-1-01' as date format 'FXYYYY-MM-DD');
----
error: FAILED: Execution Error, java.lang.IllegalArgumentException: Couldn't parse '2019-1-01' with the pattern 'FXYYYY-MM-DD'
  MM is expected at '1-01'. For NULL in place of an error, use unix_timestamp(text, pattern).

@explained
select cast('2023-02-29' as date format 'YYYY-MM-DD');
----
error: FAILED: Execution Error, java.lang.IllegalArgumentException: Couldn't parse '2023-02-29' with the pattern 'YYYY-MM-DD'
  There is no such day. For NULL in place of an error, use unix_timestamp(text, pattern).

@explained
select cast('2023-02-01 10:00' as date format 'YYYY-MM-DD');
----
error: FAILED: Execution Error, java.lang.IllegalArgumentException: Couldn't parse '2023-02-01 10:00' with the pattern 'YYYY-MM-DD'
  ' 10:00' is left over. For NULL in place of an error, use unix_timestamp(text, pattern).

select cast('2023-02-01 10:00' as timestamp format 'yyyy-MM-dd HH24:mm');
----
error: FAILED: SemanticException [Error 10014]: Line 1:51 Wrong arguments ''yyyy-MM-dd HH24:mm'': The month is there twice. The minute is MI

select cast('2023-02' as date format 'YYYY-MM');
----
error: FAILED: SemanticException [Error 10014]: Line 1:37 Wrong arguments ''YYYY-MM'': A date is read from YYYY, MM and DD; from YYYY and DDD; or from IYYY, IW and ID

select cast('2023-02-01 10 pm' as timestamp format 'YYYY-MM-DD HH24 AM');
----
error: FAILED: SemanticException [Error 10014]: Line 1:51 Wrong arguments ''YYYY-MM-DD HH24 AM'': The hour cannot be read together with the half of the day

select cast(t as string format 'EEEE') from times;
----
error: FAILED: SemanticException [Error 10014]: Line 1:31 Wrong arguments ''EEEE'': 'EEEE' does not begin with a field such as YYYY, MM, DD, HH24, MI or SS. Other text goes in double quotes

select cast(t as string format 'mOnTh') from times;
----
error: FAILED: SemanticException [Error 10014]: Line 1:31 Wrong arguments ''mOnTh'': Write MONTH, Month or month, not mOnTh

select cast(1 as string format 'YYYY');
----
error: FAILED: SemanticException [Error 10014]: Line 1:12 Wrong arguments '1': FORMAT converts only between text and a DATE or TIMESTAMP

select cast(t as string format 'YYYY'), count(*) from times group by cast(t as string format 'YYYY');
----
2021	1
note: not-in-hive-3

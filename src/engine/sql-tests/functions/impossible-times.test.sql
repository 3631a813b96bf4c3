@explained
select cast('2020-02-30' as date), timestamp '2020-01-01 24:00:00', year('25-03-20');
----
2020-03-01	2020-01-02 00:00:00	25
note: impossible-time
  '2020-02-30' is no real DATE. Hive 3.1 rolls over a field that is out of range, and makes 2020-03-01 of it.
note: impossible-time
  '2020-01-01 24:00:00' is no real TIMESTAMP. Hive 3.1 rolls over a field that is out of range, and makes 2020-01-02 00:00:00 of it.
note: impossible-time
  '25-03-20' is no real DATE. Hive 3.1 takes the first number for the whole year, and makes 0025-03-20 of it.

create table typed (day date);
create table texts (day string);
insert into texts values ('2020-25-03'), ('2020-02-29'), ('2021-02-29');

@explained
insert into typed values ('2020-04-31'), ('2020-04-30');
----
note: impossible-time
  typed.day: 1 value, '2020-04-31', does not fit DATE. Hive 3.1 rolls over a field that is out of range, and makes 2020-05-01 of it.

select count(*) from typed where day <= '2020-04-31';
----
2
note: impossible-time

select count(*) from typed where day between '2020-04-01' and '2020-04-31';
----
2
note: impossible-time

@explained
select cast(day as date) from texts;
----
2022-01-03
2020-02-29
2021-03-01
note: impossible-time
  In 2 rows, day is no real DATE. The first is '2020-25-03'. Hive 3.1 rolls over a field that is out of range, and makes 2022-01-03 of it.

# Real days, a time of day that a DATE leaves out, and text that stays text.
insert into typed values ('2020-02-29'), ('2020-12-31');
select cast('2020-01-31 25:00:00' as date), date '0001-1-1', day from texts where day = '2021-02-29';
----
2020-01-31	0001-01-01	2021-02-29

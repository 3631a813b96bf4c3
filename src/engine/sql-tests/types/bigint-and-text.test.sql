# Hive 3.1 refuses to compare a BIGINT with text, and earlier versions confuse ids past 2^53. Skep compares exactly.
select 9007199254740993L = '9007199254740992', 9007199254740993L = '9007199254740993', '9007199254740992' < 9007199254740993L;
select 9007199254740993L <=> ' 9007199254740993.0 ', 9007199254740993L < '9007199254740993.01', -9007199254740993L > '-9007199254740993.01';
select 9223372036854775807L < '1e300', 9223372036854775807L < '9223372036854775808', 1000000000000000000L = '1e18', 2L > '1.5', -1L < '-0.5';
select 9007199254740993L between '1' and '9007199254740992', case 9007199254740993L when '9007199254740992' then 'no' else 'yes' end;
----
false	true	true
true	true	true
true	true	true	true	true
false	yes

create table users (id bigint);
insert into users values (9007199254740992), (9007199254740993), (1234567890123456789), (7);
create table posts (id string);
insert into posts values ('9007199254740993'), ('1234567890123456788'), ('007'), ('7.5');

@unordered
select u.id, p.id from users u join posts p on u.id = p.id;
----
7	007
9007199254740993	9007199254740993

@unordered
select id from users where id in (select id from posts);
----
7
9007199254740993

@unordered
select id from users where id not in (select id from posts);
----
1234567890123456789
9007199254740992

select count(*) from users join posts using (id);
----
2

# Every other way to compare the two.
select nullif(9007199254740993L, '9007199254740992'), nullif('9007199254740993', 9007199254740993L), nullif('9007199254740993', 9007199254740992L), nullif(7L, 'x');
select 9007199254740993L in ('9007199254740992', '1'), '9007199254740993' in (9007199254740992L, 9007199254740993L);
select '9007199254740993' between '1' and 9007199254740992L, '1.2' between '1.3' and 9L, case '9007199254740993' when '1' then 1 when 9007199254740992L then 2 else 3 end;
select (9007199254740993L, 'a') in (('9007199254740992', 'a'), ('1', 'b')), (9007199254740993L, 'a') in (('9007199254740993', 'a'), ('1', 'b'));
select struct(9007199254740993L) = struct('9007199254740992'), array(9007199254740993L) = array('9007199254740992'), array(7L) = array('07');
----
9007199254740993	NULL	9007199254740993	7
false	true
false	false	3
false	true
false	false	true

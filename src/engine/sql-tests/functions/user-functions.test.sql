create function initials(fullName string) returns string language javascript as $$
  // Neither this ; nor ${variables} mean anything to HiveQL.
  return fullName?.split(/\s+/).map((word) => `${word[0]}.`).join('');
$$;
----
note: not-in-hive-3

select initials(name) from (values ('Ada  King'), (null), ('Żaneta 李')) t (name);
----
A.K.
NULL
Ż.李.

create function initials(a int) returns int language javascript as 'return a';
----
error: FAILED: SemanticException Function initials already exists

create or replace temporary function shapes(d date, m map<string,decimal(4,2)>, s struct<a:array<bigint>>)
returns struct<day:timestamp,total:decimal(5,1),firsts:map<int,boolean>> language javascript as $$
  return { day: new Date(d), total: m.x + m.y, firsts: { [s.a[0]]: s.a[1] === null } };
$$;
----
note: not-in-hive-3

select shapes('2024-02-29', map('x', 1.25, 'y', 2.5), named_struct('a', array(7, null)));
----
{"day":"2024-02-29 00:00:00","total":3.8,"firsts":{7:true}}

# Nothing is rounded or cut off in silence.
create temporary function half(n bigint) returns int language javascript as 'return n / 2';
----
note: not-in-hive-3

select half(8), half('10');
----
4	5

select half(7);
----
error: FAILED: Execution Error, the function half failed: it returned 3.5, which is no INT

select half(9007199254740993);
----
error: FAILED: Execution Error, the function half failed: 9007199254740993 has more digits than a JavaScript number. Declare the parameter as STRING

select half(1, 2);
----
error: FAILED: SemanticException [Error 10015]: Line 1:7 Arguments length mismatch 'half(1, 2)': half takes 1 arguments, not 2

select half(array(1));
----
error: FAILED: SemanticException [Error 10016]: Line 1:12 Argument type mismatch 'array(1)': n is bigint, not array<int>

create function broken(a int) returns int language javascript as $$let b = a;
return b +;$$;
----
error: FAILED: SemanticException Invalid JavaScript: SyntaxError: unexpected token in expression: ';' (line 2)

create temporary function shout(s string) returns string language javascript as 'return s.toUpperCase()';
----
note: not-in-hive-3

@explained
select shout(null);
----
error: FAILED: Execution Error, the function shout failed: TypeError: cannot read property 'toUpperCase' of null (line 1)
  The call was shout(null). A NULL arrives as null.

# The code sees the language and nothing of the host.
create temporary function seen(name string) returns string language javascript as 'return typeof globalThis[name]';
----
note: not-in-hive-3

select seen('Math'), seen('fetch'), seen('indexedDB'), seen('process'), seen('postMessage'), seen('setTimeout');
----
object	undefined	undefined	undefined	undefined	undefined

create temporary function deep(n int) returns int language javascript as 'const f = (k) => f(k + 1) + 1; return f(n)';
----
note: not-in-hive-3

select deep(1);
----
error: FAILED: Execution Error, the function deep failed: InternalError: stack overflow (line 1)

select half(4);
----
2

create function upper(s string) returns string language javascript as 'return s';
----
error: FAILED: SemanticException upper is a built-in function

# A lasting macro belongs to its database, and so do the functions that it calls.
create macro signed(name string) concat('-- ', initials(name));
----
note: not-in-hive-3

create view signatures as select signed('Grace Hopper') as s;

create database other;

use other;

select default.signed('Alan Turing'), s from default.signatures;
----
-- A.T.	-- G.H.

select signed('Alan Turing');
----
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function signed

describe function default.initials;
----
default.initials(fullName string) - A function in JavaScript that returns string

show functions like '*signed';
----
default.signed
shiftrightunsigned

drop macro default.signed;

drop function default.initials;

select default.initials('A B');
----
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function default.initials

create table links (url string, n int);
insert into links values ('a+b%20%C3%A9', -3), ('100%', 4), (null, null);

# Where Java would throw, the result is NULL.
select reflect('java.net.URLDecoder', 'decode', url, 'UTF-8'), java_method('java.lang.Math', 'max', n, 0) from links;
----
a b é	0
NULL	4
NULL	NULL

select reflect('java.net.URLEncoder', 'encode', 'a b*~é/', 'UTF-8'), reflect('java.lang.Math', 'round', -2.5D),
  reflect('java.lang.Math', 'floor', 1.9D), reflect('java.lang.Integer', 'toHexString', -1),
  reflect('java.lang.String', 'valueOf', true),
  reflect('org.apache.commons.codec.digest.DigestUtils', 'sha256Hex', 'bee') = sha2('bee', 256);
----
a+b*%7E%C3%A9%2F	-2	1.0	ffffffff	true	true

select count(distinct id) from (select reflect('java.util.UUID', 'randomUUID') as id from links) ids;
----
3

# A method is looked for only when a row calls it.
select if(n > 9, reflect('java.lang.Math', 'nothing', n), 'small') from links limit 1;
----
small

@explained
select reflect('java.util.UUID', 'fromString', url) from links;
----
error: FAILED: Execution Error, UDFReflect cannot find java.util.UUID.fromString(string)
  Skep cannot run Java. Of this class it has randomUUID.

# reflect2 calls a method of the value itself, and keeps the method's type.
@columns
select reflect2(url, 'length'), reflect2(url, 'substring', 1, 3), reflect2(n, 'doubleValue') from links;
----
columns: _c0 int, _c1 string, _c2 double
12	+b	-3.0
4	00	4.0
NULL	NULL	NULL

select reflect2('Straße', 'toUpperCase'), reflect2('Straße', 'equalsIgnoreCase', 'STRASSE'), reflect2('\t a\n', 'trim'),
  reflect2('queen bee', 'indexOf', 'e', 4), reflect2('queen bee', 'lastIndexOf', 'q', -1),
  reflect2('bee', 'startsWith', '', 4), reflect2('bee', 'compareTo', 'ant'), reflect2('Bee', 'compareToIgnoreCase', 'beetle');
----
STRASSE	false	a	7	-1	false	1	-3

select reflect2('a.b', 'replace', '.', '$&'), reflect2('31/12', 'replaceAll', '(\\d+)/(\\d+)', '$2-$1'),
  reflect2('bee', 'matches', 'e+'), reflect2('bee', 'codePointAt', 0), reflect2('bee', 'concat', null);
----
a$&b	12-31	false	98	NULL

select reflect2(300, 'byteValue'), reflect2(5000000000L, 'intValue'), reflect2(-2.9D, 'longValue'),
  reflect2(1e20D, 'intValue'), reflect2(1e20D, 'shortValue'), reflect2(300.5D, 'byteValue'), reflect2(1e10D, 'toString'),
  reflect2(0.1D, 'floatValue'), reflect2(7, 'equals', 7), reflect2(cast('NaN' as double), 'intValue');
----
44	705032704	-2	2147483647	-1	44	1.0E10	0.1	true	0

select reflect2(url, 'substring', 5) from links;
----
error: FAILED: Execution Error, java.lang.StringIndexOutOfBoundsException: begin 5, end 4, length 4

@explained
select reflect2(n, 'hashCode') from links;
----
error: FAILED: SemanticException [Error 10014]: Line 1:19 Wrong arguments ''hashCode'': Skep cannot run Java, and lacks hashCode(). Of the methods of INT it has byteValue, shortValue, intValue, longValue, floatValue, doubleValue, toString, equals
  It is written reflect2(value, method, argument, ...).

select reflect2(url, 'equals', n) from links;
----
error: FAILED: SemanticException [Error 10014]: Line 1:21 Wrong arguments ''equals'': Skep cannot run Java, and lacks equals(int). Of the methods of STRING it has length, isEmpty, toString, toUpperCase, toLowerCase, trim, concat, codePointAt, substring, indexOf, lastIndexOf, startsWith, endsWith, contains, equals, equalsIgnoreCase, compareTo, compareToIgnoreCase, matches, replace, replaceAll

select reflect2(url, url) from links;
----
error: FAILED: SemanticException [Error 10016]: Line 1:21 Argument type mismatch 'url': Argument 2 must be a constant

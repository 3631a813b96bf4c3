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

create table fields (name string, shape binary);
insert into fields select 'clover', st_polygon('polygon((0 0, 8 0, 8 8, 0 8), (2 2, 4 2, 4 4, 2 4))')
  union all select 'heather', st_polygon(8, 0, 12, 0, 12, 8, 8, 8)
  union all select 'unmapped', null;
create table hives (id int, x double, y double);
insert into hives values (1, 1, 1), (2, 3, 3), (3, 8, 5), (4, 10, 1), (5, null, 1);

# Hive 2 stands in the hole, and 3 on the border, which neither field contains.
select name, id, st_contains(shape, st_point(x, y)) from fields join hives
  where st_intersects(shape, st_point(x, y)) order by name, id;
----
clover	1	true
clover	3	false
heather	3	false
heather	4	true

# A relation with NULL is false. All else is NULL.
select name, st_area(shape), st_disjoint(shape, 'point(20 20)'), st_distance(shape, st_point(15, 12)) from fields order by name;
----
clover	60.0	true	8.06225774829855
heather	32.0	true	5.0
unmapped	NULL	false	NULL

select st_astext(st_aggr_union(shape)), st_astext(st_aggr_intersection(shape)), st_area(st_aggr_convexhull(shape)) from fields;
----
POLYGON ((0 0, 8 0, 12 0, 12 8, 8 8, 0 8, 0 0), (2 2, 2 4, 4 4, 4 2, 2 2))	LINESTRING (8 0, 8 8)	96.0

select st_aggr_union(shape) from fields where name = 'unmapped';
----
NULL

select id, st_astext(st_aggr_convexhull(st_point(x, y)) over (order by id rows 2 preceding)) from hives order by id;
----
1	POINT (1 1)
2	LINESTRING (1 1, 3 3)
3	POLYGON ((1 1, 8 5, 3 3, 1 1))
4	POLYGON ((10 1, 8 5, 3 3, 10 1))
5	LINESTRING (8 5, 10 1)

select st_astext(st_binenvelope(10, bin)), n
  from (select st_bin(10, st_point(x, y)) as bin, count(*) as n from hives group by st_bin(10, st_point(x, y))) bins
  order by bin;
----
NULL	1
POLYGON ((0.5 -0.5, 10.5 -0.5, 10.5 9.5, 0.5 9.5, 0.5 -0.5))	4

select st_bin(0, st_point(1, 1)), st_bin(1, st_point(1e10, 1)), st_bin(1, st_linestring(0, 0, 1, 1)), st_binenvelope(1, -1);
----
NULL	NULL	NULL	NULL

# The bytes are Hive's: the spatial reference, the kind, and Esri's shape.
select hex(st_setsrid(st_point(1, 2), 4326));
----
000010E60101000000000000000000F03F0000000000000040

# Each form of the constructors.
select st_astext(st_point('1', '2')), st_astext(st_point(1, 2, null, 4)), st_astext(st_point('point zm (1 2 3 4)')),
  st_astext(st_linestring(array(0, 1.5), array(2, 3))), st_astext(st_linestring(array(st_pointz(0, 0, 1), st_pointz(1, 1, 2)))),
  st_astext(st_multipolygon(array(0, 0, 0, 1, 1, 0), array(5.5, 5, 6, 5, 5, 6)));
----
POINT (1 2)	POINT M (1 2 4)	POINT ZM (1 2 3 4)	LINESTRING (0 2, 1.5 3)	LINESTRING Z (0 0 1, 1 1 2)	MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5.5 5, 6 5, 5 6, 5.5 5)))

# Input that makes no geometry gives NULL.
select st_point(null, 1), st_point('linestring(0 0, 1 1)'), st_linestring(0, 0, 1), st_polygon(0, 0, 1, 1),
  st_linestring(array(0, null), array(0, 1)), st_linestring(array(st_point(0, 0), null)), st_point(cast('NaN' as double), 1);
----
NULL	NULL	NULL	NULL	NULL	NULL	NULL
note: unreadable-geometry

select st_geomfromtext(''), st_geomfromtext('point(1)'), st_geomfromtext('point(1 2 3)'), st_geomfromtext('point(1 2, 3 4)'),
  st_geomfromtext('point(1 2'), st_geomfromtext('point(1 2) x'), st_geomfromtext('point(1.2.3)'),
  st_geomfromtext('geometrycollection(point(1 2))');
----
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry

select st_geomfromgeojson('{'), st_geomfromgeojson('{"type":"Point","coordinates":[1,"2"]}'), st_geomfromjson('null'),
  st_geomfromjson('{"paths":[[[1]]]}'), st_geomfromwkb(unhex('0102000000FFFFFF7F')), st_geomfromshape(unhex('0500')),
  st_linefromwkb(st_asbinary(st_point(1, 2)));
----
NULL	NULL	NULL	NULL	NULL	NULL	NULL
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry
note: unreadable-geometry

# So does a geometry of the wrong kind, or a part that is not there.
select st_x(shape), st_z(st_point(1, 2)), st_startpoint(shape), st_numgeometries(shape), st_interiorringn(shape, 2),
  st_interiorringn(shape, 0), st_isclosed(shape), st_relate(shape, shape, 'T*') from fields where name = 'clover';
----
NULL	NULL	NULL	NULL	NULL	NULL	NULL	NULL

# And so do geometries of different spatial references, except in a relation.
select st_distance(a, b), st_union(a, b), st_equals(a, b), st_geodesiclengthwgs84(b), st_srid(st_buffer(a, 1))
  from (select st_geomfromtext('point(1 2)', 4326) as a, st_point(1, 2) as b) t;
----
NULL	NULL	true	NULL	4326

select st_asgeojson(g), st_asjson(g) from (select st_geomfromgeojson('{"type":"Point","coordinates":[1,2]}') as g) t;
----
{"type":"Point","coordinates":[1,2],"crs":{"type":"name","properties":{"name":"EPSG:4326"}}}	{"x":1,"y":2,"spatialReference":{"wkid":4326}}

# Big-endian well-known binary.
select st_astext(st_geomfromwkb(unhex('00000000013FF00000000000004000000000000000')));
----
POINT (1 2)

# A hole belongs to the ring around it, wherever it is listed.
select st_astext(st_geomfromjson('{"rings":[[[0,0],[0,9],[9,0]],[[20,0],[20,1],[21,0]],[[1,1],[2,1],[1,2]]]}'));
----
MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1)), ((20 0, 21 0, 20 1, 20 0)))

select st_isempty(g), st_astext(st_envelope(g)), st_equals(g, g), st_x(g), st_astext(st_union(g, st_point(1, 2)))
  from (select st_geomfromtext('polygon empty') as g) t;
----
true	MULTIPOLYGON EMPTY	false	NULL	MULTIPOINT ((1 2))

# Lines that share a stretch overlap, also where a third edge crosses it at a point that no DOUBLE holds.
select st_overlaps('multilinestring((5 1, 2 2), (7 2, 1 0))', 'linestring(4 1, 7 2, 7 6)');
----
true

# A ring that is moved inwards by more than its width leaves nothing behind.
select st_astext(st_buffer(st_polygon(7.7, 6.7, 6.7, 7.3, 5.8, 6.3, 7.2, 5.8), -0.7)),
  st_numinteriorring(st_buffer(st_linestring(4.7, 3.3, 4.9, 1.4, 1.7, 0.1, 4.7, 3.3), 0.8));
----
MULTIPOLYGON EMPTY	0

@explained
select st_union(shape, st_polygon(0, 0, 2, 2, 2, 0, 0, 2)) from fields;
----
error: FAILED: Execution Error, Invalid polygon: Self-intersection
  In POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0)). WHERE st_issimple(...) leaves such rows out.

@explained
select st_area(st_asbinary(shape)) from fields;
----
error: FAILED: Execution Error, Invalid geometry: its type of shape is unknown
  The BINARY does not come from an st_ function. For well-known binary, use st_geomfromwkb first.

@explained
select st_contains(shape, name) from fields where name = 'clover';
----
error: FAILED: Execution Error, Invalid geometry: it does not begin with a kind of geometry that Hive has, such as POINT
  'clover' is not well-known text, such as 'POINT (1 2)'.

@explained
select st_area(name) from fields;
----
error: FAILED: SemanticException [Error 10014]: Line 1:15 Wrong arguments 'name': Argument 1 must be a geometry, as st_geomfromtext makes it, not STRING
  It is written st_area(geometry).

select st_point(1);
----
error: FAILED: SemanticException [Error 10014]: Line 1:7 Wrong arguments 'st_point(1)': These arguments do not make a Point

# Scripts from before Hive 4 declare Esri's classes.
create temporary function ST_Point as 'com.esri.hadoop.hive.ST_Point';
create temporary function as_text as 'com.esri.hadoop.hive.ST_AsText';
select as_text(ST_Point(1, 2));
----
POINT (1 2)

@explained
select ds_hll_sketch(id) from hives;
----
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function ds_hll_sketch
  Skep lacks ds_hll_sketch, as it does all of Hive 4's sketch functions. count(DISTINCT x) and percentile_approx(x, p) answer the same questions.

@explained
select st_geohash(shape) from fields;
----
error: FAILED: SemanticException [Error 10011]: Line 1:7 Invalid function st_geohash
  Skep lacks st_geohash. st_bin also numbers the squares of a grid.

create table sites (id int, wkt string);
insert into sites values (1, 'point(1 2)'), (2, 'POINT(1'), (3, ''), (4, null), (5, 'linestring(0 0, 1 1)');

# Text that gives no geometry gets a note, unless it is blank.
@explained
select count(st_geomfromtext(wkt)), count(st_point(wkt)) from sites;
----
2	1
note: unreadable-geometry
  st_geomfromtext gave NULL in 1 row, first for 'POINT(1'. The text is malformed, or of a kind of geometry that this function does not read.
note: unreadable-geometry
  st_point gave NULL in 2 rows, first for 'POINT(1'. The text is malformed, or of a kind of geometry that this function does not read.

@explained
select st_astext(st_geomfromtext('POINT(1')), st_geomfromgeojson('{"type":');
----
NULL	NULL
note: unreadable-geometry
  st_geomfromtext gave NULL for 'POINT(1'. The text is malformed, or of a kind of geometry that this function does not read.
note: unreadable-geometry
  st_geomfromgeojson gave NULL for '{"type":'. The text is malformed, or of a kind of geometry that this function does not read.

# No note where the query expects the NULL, leaves the row out, or has a NULL for another reason.
select id from sites where st_geomfromtext(wkt) is null order by id;
select count(st_geomfromtext(wkt)) from sites where id in (1, 3, 4, 5);
select count(st_geomfromtext(wkt, if(id = 5, 4326, null))) from sites;
select st_geomfromtext(''), st_geomfromtext(null), st_geomfromtext('point(1 2)', null);
----
2
3
4
2
1
NULL	NULL	NULL

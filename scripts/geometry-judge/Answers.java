import com.esri.core.geometry.*;
import com.esri.core.geometry.ogc.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.Callable;

/** Prints lines of: an expression over a, b and given; its tolerance; the texts of a, b and given; Esri's answer. */
public class Answers {
  static final double EXACT = 0, CLOSE = 1e-9;
  static final HexFormat HEX = HexFormat.of().withUpperCase();
  static final StringBuilder out = new StringBuilder();
  static String textOfA, textOfB;

  public static void main(String[] args) {
    RandomGeometries geometries = new RandomGeometries(Long.parseLong(args[0]));
    for (int i = 0; i < Integer.parseInt(args[1]); i++) {
      textOfA = geometries.next(i % 2 == 0);
      textOfB = i % 20 < 2 ? textOfA : geometries.next(i % 2 == 0);
      OGCGeometry a = read(textOfA), b = read(textOfB);
      askFormats(a);
      askProperties(a);
      askParts(a);
      askRelations(a, b);
      askOperations(a, b);
    }
    System.out.print(out);
  }

  static OGCGeometry read(String text) {
    OGCGeometry geometry = OGCGeometry.fromText(text);
    geometry.setSpatialReference(null);
    return geometry;
  }

  /** Hive gives NULL where the library throws. */
  static void ask(String expression, double tolerance, String given, Callable<Object> question) {
    Object answer;
    try {
      answer = question.call();
    } catch (Exception refused) {
      answer = null;
    }
    String text = answer == null ? "NULL" : answer instanceof OGCGeometry each ? each.asText() : answer.toString();
    out.append(String.join("\t", expression, "" + tolerance, textOfA, textOfB, given, text)).append('\n');
  }

  static void ask(String expression, double tolerance, Callable<Object> question) {
    ask(expression, tolerance, "", question);
  }

  static void askFormats(OGCGeometry a) {
    Geometry own = a.getEsriGeometry();
    String wkb = HEX.formatHex(a.asBinary().array()), shape = HEX.formatHex(GeometryEngine.geometryToEsriShape(own));
    String json = GeometryEngine.geometryToJson((SpatialReference) null, own);
    ask("st_astext(a)", EXACT, () -> a);
    ask("hex(st_asbinary(a))", EXACT, () -> wkb);
    ask("hex(st_asshape(a))", EXACT, () -> shape);
    ask("st_asjson(a)", EXACT, () -> json);
    ask("st_asgeojson(a)", EXACT, a::asGeoJson);
    ask("st_astext(st_geomfromwkb(unhex(given)))", EXACT, wkb, () -> OGCGeometry.fromBinary(ByteBuffer.wrap(HEX.parseHex(wkb))));
    ask("st_astext(st_geomfromshape(unhex(given)))", EXACT, shape, () -> GeometryEngine.geometryToWkt(own, 0));
    ask("st_astext(st_geomfromjson(given))", EXACT, json, () -> OGCGeometry.fromJson(json));
    if (a.isMeasured() && !a.is3D()) return;
    ask("st_astext(st_geomfromgeojson(given))", EXACT, a.asGeoJson(), () -> OGCGeometry.fromGeoJson(a.asGeoJson()));
  }

  static void askProperties(OGCGeometry a) {
    Geometry own = a.getEsriGeometry();
    ask("st_area(a)", CLOSE, own::calculateArea2D);
    ask("st_length(a)", CLOSE, own::calculateLength2D);
    ask("st_dimension(a)", EXACT, a::dimension);
    ask("st_coorddim(a)", EXACT, a::coordinateDimension);
    ask("st_issimple(a)", EXACT, a::isSimple);
    ask("st_astext(st_centroid(a))", CLOSE, a::centroid);
    if (a.isEmpty()) return;
    ask("concat_ws(' ', string(st_minx(a)), string(st_miny(a)), string(st_maxx(a)), string(st_maxy(a)))", CLOSE, () -> box(own));
    ask("st_minz(a)", CLOSE, () -> a.is3D() ? a.MinZ() : null);
    ask("st_maxm(a)", CLOSE, () -> a.isMeasured() ? a.MaxMeasure() : null);
    if (!(a instanceof OGCLineString line)) return;
    ask("st_isclosed(a)", EXACT, line::isClosed);
    ask("st_isring(a)", EXACT, () -> line.isClosed() && line.isSimple());
    ask("st_geodesiclengthwgs84(st_setsrid(a, 4326))", 1e-7, () -> {
      double metres = 0;
      for (int i = 1; i < line.numPoints(); i++)
        metres += GeometryEngine.geodesicDistanceOnWGS84(((Polyline) own).getPoint(i - 1), ((Polyline) own).getPoint(i));
      return metres;
    });
  }

  static void askParts(OGCGeometry a) {
    if (a.isEmpty()) return;
    if (a instanceof OGCGeometryCollection multi) {
      ask("st_numgeometries(a)", EXACT, multi::numGeometries);
      ask("st_astext(st_geometryn(a, 2))", EXACT, () -> multi.numGeometries() < 2 ? null : multi.geometryN(1));
    } else if (a instanceof OGCPolygon polygon) {
      ask("st_astext(st_exteriorring(a))", EXACT, polygon::exteriorRing);
      ask("st_numinteriorring(a)", EXACT, polygon::numInteriorRing);
      ask("st_astext(st_interiorringn(a, 1))", EXACT, () -> polygon.interiorRingN(0));
    } else if (a instanceof OGCLineString line) {
      ask("st_astext(st_pointn(a, 2))", EXACT, () -> line.pointN(1));
      ask("st_astext(st_endpoint(a))", EXACT, line::endPoint);
    }
    askComputed("st_boundary(a)", CLOSE, () -> a.boundary().getEsriGeometry());
  }

  static void askRelations(OGCGeometry a, OGCGeometry b) {
    for (Operator.Type type : List.of(Operator.Type.Contains, Operator.Type.Within, Operator.Type.Intersects, Operator.Type.Disjoint,
        Operator.Type.Equals, Operator.Type.Touches, Operator.Type.Crosses, Operator.Type.Overlaps)) {
      var relation = (OperatorSimpleRelation) OperatorFactoryLocal.getInstance().getOperator(type);
      ask("st_" + type.name().toLowerCase() + "(a, b)", EXACT, () -> relation.execute(a.getEsriGeometry(), b.getEsriGeometry(), null, null));
    }
    // No pattern asks where the two boundaries meet: for some lines Esri finds a point there that is not.
    for (String pattern : List.of("T********", "*T*******", "1********", "**F******"))
      ask("st_relate(a, b, '" + pattern + "')", EXACT, () -> a.relate(b, pattern));
    ask("st_distance(a, b)", CLOSE, () -> a.distance(b));
  }

  static void askOperations(OGCGeometry a, OGCGeometry b) {
    Geometry[] both = {a.getEsriGeometry(), b.getEsriGeometry()};
    askComputed("st_intersection(a, b)", CLOSE, () -> a.intersection(b).getEsriGeometry());
    askComputed("st_difference(a, b)", CLOSE, () -> a.difference(b).getEsriGeometry());
    askComputed("st_symmetricdiff(a, b)", CLOSE, () -> a.symDifference(b).getEsriGeometry());
    // Esri's union with an empty geometry of a higher dimension is empty.
    if (!a.isEmpty() && !b.isEmpty()) askComputed("st_union(a, b)", CLOSE, () -> GeometryEngine.union(both, null));
    // Esri's hull of points on one line is a corrupt polygon.
    Geometry hull = GeometryEngine.convexHull(both, true)[0];
    if (hull.calculateArea2D() > 0) askComputed("st_convexhull(a, b)", CLOSE, () -> hull);
    // The two libraries place the corners of an arc differently.
    for (double distance : new double[] {0.7, -0.7})
      ask("st_area(st_buffer(a, " + distance + "))", 2e-3, () -> a.buffer(distance).getEsriGeometry().calculateArea2D());
  }

  static String box(Geometry geometry) {
    Envelope2D box = new Envelope2D();
    geometry.queryEnvelope2D(box);
    return box.xmin + " " + box.ymin + " " + box.xmax + " " + box.ymax;
  }

  /** Two right answers may list their points differently, so they are compared by their size and their centre. */
  static void askComputed(String call, double tolerance, Callable<Geometry> compute) {
    String summary = "concat(st_area(#), ' ', st_length(#), ' ', st_astext(st_centroid(#)))".replace("#", call);
    ask(summary, tolerance, () -> {
      Geometry result = compute.call();
      String centre = OGCGeometry.createFromEsriGeometry(result, null).centroid().asText();
      return result.calculateArea2D() + " " + result.calculateLength2D() + " " + centre;
    });
  }
}

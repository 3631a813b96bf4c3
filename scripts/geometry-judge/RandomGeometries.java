import com.esri.core.geometry.ogc.OGCGeometry;
import java.util.*;
import java.util.function.Supplier;
import java.util.stream.*;

/** Seeded well-known text. On a coarse grid, geometries often touch or share edges. */
class RandomGeometries {
  static final String[] KINDS = {"POINT", "LINESTRING", "POLYGON", "MULTIPOINT", "MULTILINESTRING", "MULTIPOLYGON"};
  static final String[] AXES = {"", "", "", "", "", "Z", "M", "ZM"};

  final Random random;
  boolean isOnGrid;
  String axes;

  RandomGeometries(long seed) {
    random = new Random(seed);
  }

  /** Polygons are valid, but run either way round. Lines may cross themselves. */
  String next(boolean isOnGrid) {
    this.isOnGrid = isOnGrid;
    axes = AXES[random.nextInt(AXES.length)];
    int kind = random.nextInt(KINDS.length);
    String heading = KINDS[kind] + " " + axes + " ";
    if (random.nextInt(25) == 0) return KINDS[kind] + " EMPTY";
    while (true) {
      String text = heading + (kind < 3 ? member(kind) : list(1 + random.nextInt(3), () -> member(kind - 3)));
      if (kind % 3 < 2 || isValid(text)) return text;
    }
  }

  static boolean isValid(String polygon) {
    OGCGeometry geometry = OGCGeometry.fromText(polygon);
    geometry.setSpatialReference(null);
    return geometry.isSimple();
  }

  String member(int dimension) {
    if (dimension == 0) return list(1, () -> position(within(8), within(8)));
    if (dimension == 1) return line();
    double x = 1 + within(6), y = 1 + within(6), radius = 1 + within(4);
    String hole = random.nextInt(3) == 0 ? ", " + ring(x, y, radius / 3) : "";
    return "(" + ring(x, y, radius) + hole + ")";
  }

  String line() {
    Set<String> places = new HashSet<>();
    List<String> positions = new ArrayList<>();
    for (int length = 2 + random.nextInt(4); positions.size() < length; ) {
      double x = snapped(within(8)), y = snapped(within(8));
      if (places.add(x + " " + y)) positions.add(position(x, y));
    }
    if (positions.size() > 2 && random.nextInt(5) == 0) positions.add(positions.get(0));
    return "(" + String.join(", ", positions) + ")";
  }

  String ring(double x, double y, double radius) {
    int corners = 3 + random.nextInt(5);
    double step = (random.nextBoolean() ? 2 : -2) * Math.PI / corners;
    List<String> positions = new ArrayList<>();
    for (int i = 0; i < corners; i++) {
      double angle = step * (i + within(0.5)), reach = radius * (0.5 + within(0.5));
      positions.add(position(x + reach * Math.cos(angle), y + reach * Math.sin(angle)));
    }
    return "(" + String.join(", ", positions) + ", " + positions.get(0) + ")";
  }

  String position(double x, double y) {
    String text = snapped(x) + " " + snapped(y);
    for (int i = 0; i < axes.length(); i++) text += " " + random.nextInt(1, 999) + "e" + random.nextInt(-7, 3);
    return text;
  }

  double snapped(double value) {
    return isOnGrid ? Math.round(value) : value;
  }

  double within(double most) {
    return random.nextDouble() * most;
  }

  static String list(int count, Supplier<String> item) {
    return Stream.generate(item).limit(count).collect(Collectors.joining(", ", "(", ")"));
  }
}

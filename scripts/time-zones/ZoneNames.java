import java.text.DateFormatSymbols;
import java.util.*;

/** With Java 17: `java scripts/time-zones/ZoneNames.java > src/engine/types/java/zone-name-table.ts` */
public class ZoneNames {
  public static void main(String[] args) {
    var zonesByNames = new LinkedHashMap<String, List<String>>();
    for (String[] row : DateFormatSymbols.getInstance(Locale.US).getZoneStrings()) {
      String names = String.join("|", Arrays.copyOfRange(row, 1, 5));
      zonesByNames.computeIfAbsent(names, key -> new ArrayList<>()).add(row[0]);
    }
    var lines = new StringJoiner("\n");
    zonesByNames.forEach((names, zones) -> lines.add(names + "|" + String.join(" ", zones)));
    System.out.println("// Written by scripts/time-zones/ZoneNames.java.\n");
    System.out.println("/** Long and short names in winter, the same in summer, and the zones so named; in Java's order of search. */");
    System.out.println("export const ZONE_NAME_TABLE = `" + lines + "`;");
  }
}

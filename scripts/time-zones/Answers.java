import java.text.*;
import java.time.*;
import java.time.zone.ZoneOffsetTransition;
import java.util.*;

/** Prints Java's answers for judge.ts, one to a line: zone, question, value, pattern, answer. */
public class Answers {
  static final List<String> ZONES = List.of(
      "UTC", "America/Los_Angeles", "America/St_Johns", "America/Sao_Paulo", "Europe/London", "Europe/Dublin",
      "Europe/Berlin", "Asia/Kolkata", "Asia/Kathmandu", "Asia/Singapore", "Asia/Tehran", "Africa/Johannesburg",
      "Australia/Sydney", "Australia/Lord_Howe", "Pacific/Auckland", "Pacific/Apia", "GMT+05:30", "GMT-03:00");
  static final String PLAIN = "yyyy-MM-dd HH:mm:ss";
  static final List<String> PATTERNS =
      List.of(PLAIN, PLAIN + " z", PLAIN + " zzzz", PLAIN + " Z", PLAIN + "XXX", "EEE d MMM yyyy h:mm a X");
  static final long JANUARY = 1_579_089_600, JULY = 1_594_814_400;
  static final StringBuilder out = new StringBuilder();

  static void print(String... cells) {
    out.append(String.join("\t", cells)).append('\n');
  }

  static SimpleDateFormat format(String zone, String pattern) {
    var format = new SimpleDateFormat(pattern, Locale.US);
    format.setTimeZone(TimeZone.getTimeZone(zone));
    return format;
  }

  static String write(String zone, long second, String pattern) {
    String text = format(zone, pattern).format(new Date(second * 1000));
    print(zone, "write", "" + second, pattern, text);
    return text;
  }

  static void read(String zone, String text, String pattern) {
    Date date = format(zone, pattern).parse(text, new ParsePosition(0));
    print(zone, "read", text, pattern, date == null ? "NULL" : "" + date.getTime() / 1000);
  }

  static void around(String zone, long second, ZoneOffset offset) {
    for (String pattern : PATTERNS) read(zone, write(zone, second, pattern), pattern);
    var wall = LocalDateTime.ofEpochSecond(second, 0, offset);
    String text = wall.format(java.time.format.DateTimeFormatter.ofPattern(PLAIN));
    read(zone, text, PLAIN);
    print(zone, "instant", text, "", "" + wall.atZone(ZoneId.of(zone)).toEpochSecond());
  }

  public static void main(String[] args) {
    var random = new Random(1);
    for (String zone : ZONES) {
      var rules = ZoneId.of(zone).getRules();
      for (int i = 0; i < 20; i++) around(zone, 631_152_000L + random.nextInt(1_070_000_000), ZoneOffset.UTC);
      ZoneOffsetTransition change = rules.nextTransition(Instant.parse("2005-01-01T00:00:00Z"));
      for (; change != null && change.getDateTimeAfter().getYear() < 2024; change = rules.nextTransition(change.getInstant()))
        for (int delta : new int[] {-3601, -900, -1, 0, 900, 3600})
          around(zone, change.toEpochSecond() + delta, change.getOffsetBefore());
      write(zone, -3_000_000_000L, PLAIN + " Z");
      read(zone, "1850-06-01 12:00:00", PLAIN);
    }
    var names = new TreeSet<>(List.of("XYZ", "Z", "GMT+5", "GMT+5:30", "GMT+24:00", "+0530", "+05:30", "+0575", "pst", "UT"));
    for (String[] row : DateFormatSymbols.getInstance(Locale.US).getZoneStrings()) {
      names.addAll(Arrays.asList(row).subList(1, 5));
      if (row[0].matches("(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US)/.*"))
        for (long second : new long[] {JANUARY, JULY}) write(row[0], second, "HH:mm z zzzz");
    }
    for (String name : names)
      for (String day : List.of("2020-01-15", "2020-07-15")) read("UTC", day + " " + name, "yyyy-MM-dd z");
    System.out.print(out);
  }
}

// The table that the expression test reads, and the forms from which it builds expressions.

/** Each column with its edge values, as a text file spells them. NULL is added to all. */
export const COLUMNS: Record<string, string[]> = {
  'b boolean': ['true', 'false'],
  't tinyint': ['-128', '127', '0', '1', '-3', '7'],
  'h smallint': ['-32768', '32767', '0', '250', '-15'],
  'i int': ['-2147483648', '2147483647', '0', '1', '-1', '65', '1250', '-99999'],
  'l bigint': ['-9223372036854775808', '9223372036854775807', '9007199254740993', '0', '-5', '1700000000'],
  'f float': ['0.1', '-2.5', '16777217', '3.4e38', '1e-5', '0', '123456.79'],
  'd double': ['0.1', '2.5', '-0.5', '1.005', '1e7', '1e-4', '-1234.5678', '1e300', '0', '4503599627370497'],
  'm decimal(9,2)': ['0', '0.05', '-2.50', '9999999.99', '17', '-0.01', '1234.55'],
  'w decimal(38,10)': [
    '99999999999999999999.9999999999',
    '-1',
    '0.0000000001',
    '3.1415926535',
    '900719.9254740993',
  ],
  's string': ['', 'bee', 'Honey Bee', ' a b ', 'a,b,,c', 'café ü', 'x%y_z', 'a.b.c', 'Tymczak'],
  'n string': ['12', '-7', '3.75', '1e2', '007', 'abc', '+5', '.5', '2147483648'],
  'v varchar(6)': ['bee', 'abcdefgh', 'Éa', 'b '],
  'c char(5)': ['bee', 'a b', 'abcde'],
  'dt date': ['2024-02-29', '1970-01-01', '1999-12-31', '2021-01-03', '2023-01-31', '1900-03-01'],
  'ts timestamp': [
    '2024-02-29 23:59:59.999',
    '1970-01-01 00:00:00',
    '2021-03-28 01:30:00',
    '2009-12-31 12:05:09.123456789',
  ],
  'st string': ['2020-01-31', '2019-12-30 13:14:15', '2016-02-29 00:00:00.5', 'never'],
};

export const LEAVES: Record<string, string[]> = {
  small: ['t', '0', '1', '2', '3', '-1', '-2', '5'],
  int: ['t', 'h', 'i', '7', '-3', '100'],
  whole: ['l', 'l', '{int}', '{int}', '3L'],
  decimal: ['m', 'm', 'w', '1.5', '0.25'],
  double: ['d', 'd', 'f', '2.5D'],
  number: ['{whole}', '{decimal}', '{double}'],
  text: ['s', 's', 's', 'n', 'v', 'c', "'b'", "'e'", "''"],
  date: ['dt', 'dt', "DATE '2020-02-29'"],
  timestamp: ['ts'],
  time: ['{date}', '{timestamp}', 'st'],
  boolean: ['b'],
  array: ["split(s, ',')", 'array(s, n)'],
  any: ['{number}', '{text}', '{text}', '{date}', '{timestamp}', '{boolean}'],
  places: ['0', '1', '2', '3', '-1', '-2'],
  compare: ['=', '<>', '<', '<=', '>', '>=', '<=>'],
  add: ['+', '-', '*', '%'],
  like: ["'b%'", "'%e'", "'%e%e%'", "'_e_'", "'%'", "'x\\%y\\_z'", "'%_,%_'", "'a%b%c'"],
  regex: [
    "'([a-z]+)'",
    "'(?i)(BEE)'",
    "'(\\\\s*)'",
    "'^(?:([^,]*),?){2}'",
    "'(\\\\p{Upper})'",
    "'\\\\b(\\\\w)'",
    "'([a-z&&[^e]]++)'",
    "'(\\\\Q.\\\\E)'",
    "'(x)?e$'",
    "'(\\\\d+)\\\\.?'",
    "'()'",
  ],
  pattern: [
    "'yyyy-MM-dd'",
    "'d/M/yy h:mm a'",
    "'EEE, MMM d yyyy'",
    "'YYYY-ww-u'",
    "'yyyyMMddHHmmss'",
    "'D W F k K'",
    "'MMMM dd, yyyy HH:mm'",
    "'yyyy'",
  ],
  zone: [
    "'Europe/London'",
    "'America/New_York'",
    "'IST'",
    "'PST'",
    "'GMT-3:30'",
    "'Australia/Sydney'",
    "'EST'",
  ],
  json: [
    `'{"a":{"b":[1,2.50,{"c":"x"}],"2":null},"z":[[1,2],[3]],"o":[{"k":1},{"k":[2,3]}],"e":1e3}'`,
    "'[1,[2]]'",
    's',
  ],
  path: [
    "'$.a.b[1]'",
    "'$.a'",
    "'$.a.b[*].c'",
    "'$.z[*][0]'",
    "'$.z[0]'",
    "'$.o.k'",
    "'$.e'",
    "'$[1]'",
    "'$'",
    "'$.z[*]'",
    "'a'",
  ],
  url: ["'http://u:p@Host.org:80/a/b.php?x=1&y=#top'", "'https://h'", "'file:/a?x=2'", "'ftp://h?x'", 's'],
  part: [
    "'HOST'",
    "'PATH'",
    "'QUERY'",
    "'REF'",
    "'FILE'",
    "'AUTHORITY'",
    "'USERINFO'",
    "'PROTOCOL'",
    "'QUERY', 'x'",
  ],
};

const forms = (text: string): string[] => text.trim().split(/\s*;\s*/);

/** By the kind of value that they give. */
export const FORMS: Record<string, string[]> = {
  int: forms(`({int} {add} {int}); (- ({int})); abs({int}); pmod({int}, {int}); ({int} & {int}); (~ ({int})); length({text});
    CAST({number} AS INT); CAST({number} AS TINYINT); CAST(n AS INT); CAST({boolean} AS SMALLINT); round({int}, {places});
    instr({text}, {text}); locate({text}, {text}, {small}); ascii({text}); find_in_set({text}, s); hash({any}); hash({any}, {array});
    levenshtein({text}, {text}); year({time}); month({time}); day({time}); quarter({time}); weekofyear({time}); hour(ts);
    datediff({time}, {time}); size({array}); shiftleft({int}, {small}); shiftrightunsigned({int}, {small}); octet_length({text})`),
  whole:
    forms(`({whole} {add} {whole}); ({whole} DIV 7); ({whole} ^ {whole}); ({whole} | {whole}); floor({double}); ceil({double});
    CAST({number} AS BIGINT); CAST(n AS BIGINT); CAST({timestamp} AS BIGINT); pmod({whole}, {whole}); bround({whole}, {places});
    unix_timestamp({timestamp}); unix_timestamp(st); unix_timestamp(date_format({time}, {pattern}), {pattern}); crc32({text});
    shiftright(l, {small}); factorial({small}); greatest({whole}, {whole}); nullif(l + 0, 0L); coalesce({whole}, {whole}); mask(i); mask_last_n(l, 2)`),
  decimal:
    forms(`({decimal} {add} {decimal}); ({decimal} {add} {whole}); ({decimal} / {decimal}); ({whole} / {decimal}); (- ({decimal}));
    round({decimal}, {places}); bround({decimal}, {places}); floor({decimal}); ceil({decimal}); abs({decimal}); pmod({decimal}, {decimal});
    CAST({number} AS DECIMAL(12,3)); CAST(n AS DECIMAL(5,1)); if({boolean}, {decimal}, {decimal}); nvl({decimal}, {whole})`),
  double:
    forms(`({double} {add} {number}); ({number} / {double}); ({whole} / {whole}); (n + {number}); round({double}, {places});
    bround({double}, {places}); sqrt({number}); ln({number}); log2({number}); pow({number}, {small}); exp({small}); atan({number});
    cbrt({number}); degrees({double}); sign({double}); abs({double}); pmod({double}, {double}); CAST({number} AS FLOAT);
    CAST({number} AS DOUBLE); CAST(n AS DOUBLE); CAST({timestamp} AS DOUBLE); months_between({time}, {time}); least({double}, {number})`),
  text: forms(`CAST({any} AS STRING); CAST({any} AS VARCHAR(4)); CAST({text} AS CHAR(4)); concat({text}, {any}); concat(c, v);
    concat_ws('-', {text}, {array}); upper({text}); lower({text}); initcap({text}); trim({text}); ltrim({text}); rtrim({text});
    reverse({text}); substr({text}, {small}); substr({text}, {small}, {small}); lpad({text}, 4, {text}); rpad({text}, 9, {text});
    repeat({text}, {places}); replace({text}, {text}, {text}); translate({text}, {text}, {text}); substring_index(s, '.', {small});
    regexp_extract({text}, {regex}, 1); regexp_replace({text}, {regex}, '<$1>'); soundex(n); soundex(c); hex({whole}); hex({text});
    bin({whole}); conv({text}, 16, 10); conv(n, 10, -2); conv({whole}, 10, 36); base64(encode({text}, 'UTF-16')); md5({text});
    sha2({text}, 224); format_number({number}, 2); format_number({double}, '#,###.##'); format_number({decimal}, '000.0%');
    printf('%5s|%-4d|%,.2f', {text}, {whole}, {double}); printf('%e %08.1f %x', {double}, {double}, {int}); printf('%.3g', {double});
    date_format({time}, {pattern}); from_unixtime({int} + 0L, {pattern}); add_months({time}, {small}); last_day({time});
    next_day({time}, 'FRI'); trunc({time}, 'MM'); elt({small}, {text}, {text}); mask(s); mask_show_last_n(s, 3);
    get_json_object({json}, {path}); parse_url({url}, {part}); {array}[{places}]; str_to_map(s, ',', ' ')['a'];
    CASE WHEN {boolean} THEN {text} WHEN {boolean} THEN {text} END; CASE {int} WHEN 0 THEN {text} ELSE {text} END`),
  date: forms(
    `date_add({time}, {small}); date_sub({time}, h); to_date({time}); CAST({time} AS DATE); ({date} + INTERVAL '1-1' YEAR TO MONTH)`,
  ),
  timestamp:
    forms(`CAST({time} AS TIMESTAMP); CAST(m AS TIMESTAMP); CAST(h AS TIMESTAMP); ({timestamp} - INTERVAL '1 2:3:4.5' DAY TO SECOND);
    ({date} + INTERVAL '36' HOUR); from_utc_timestamp({timestamp}, {zone}); to_utc_timestamp({timestamp}, {zone}); floor_week({timestamp})`),
  boolean:
    forms(`({number} {compare} {number}); ({text} {compare} {text}); (n {compare} {number}); ({time} {compare} {time});
    ({boolean} AND {boolean}); ({boolean} OR {boolean}); (NOT {boolean}); ({any} IS NULL); ({text} LIKE {like}); ({text} RLIKE {regex});
    ({int} IN (0, 1, {int})); ({text} IN ('bee', {text})); (n IN (12, 7)); ({whole} BETWEEN {small} AND 100); CAST({number} AS BOOLEAN);
    array_contains({array}, s)`),
  array: forms(
    `split({text}, {regex}); sort_array({array}); array({text}, s); map_keys(map(n, 1)); sentences(s)[0]`,
  ),
};

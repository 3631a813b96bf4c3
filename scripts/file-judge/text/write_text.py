"""CSV and JSON, as Python's own modules and pandas write them."""

import csv
import json
from datetime import date, timedelta

from tables import PEOPLE, Column, awkward_table, frame_of, names_of, people, rows_of

EVERY_KIND = "note zip count long price ratio flag day moment"
LETTERS = {
    "windows-1252": ["Zoë", "“Bob’s”", "Málaga"],
    "windows-1250": ["Győr", "Łódź", "Jiří"],
    "windows-1251": ["Москва", "Иван", "Казань"],
    "windows-1254": ["Ayşe", "Yılmaz", "Çelik"],
    "macintosh": ["Köln", "Málaga", "Zoë"],
    "Shift_JIS": ["田中", "すずき", "表示"],
    "GBK": ["北京", "王伟", "上海"],
    "EUC-KR": ["서울", "김민수", "부산"],
}


def write_csv(path, rows, above="", **dialect):
    with open(path, "w", newline="", encoding="utf-8") as file:
        file.write(above)
        csv.writer(file, **dialect).writerows(rows)


def with_header(table):
    return [names_of(table)] + rows_of(table)


def dialects(cases, rng, tag):
    for at, delimiter in enumerate(",;\t|"):
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC):
            table = awkward_table(rng, rng.choice([2, 8, 300]), EVERY_KIND)
            path = cases.add(f"{tag}-csv-{at}-{quoting}.csv", table)
            write_csv(path, with_header(table), delimiter=delimiter, quoting=quoting)
    table = awkward_table(rng, 30, EVERY_KIND)
    index = [Column("column1", "number", list(range(30)))]
    frame_of(table).to_csv(cases.add(f"{tag}-pandas-index.csv", index + table))
    frame_of(table).to_csv(cases.add(f"{tag}-pandas-bare.csv", table, False), index=False, header=False)
    frame_of(table).to_csv(cases.add(f"{tag}-pandas.csv.gz", table), index=False, encoding="utf-8-sig")
    frame_of(table).to_csv(cases.add(f"{tag}-pandas-utf16.tsv", table), index=False, sep="\t", encoding="utf-16")
    table = awkward_table(rng, 30, "note share")
    frame = frame_of(table).astype({"share": float})
    frame.to_csv(cases.add(f"{tag}-pandas-decimal.csv", table), index=False, sep=";", decimal=",")


def layouts(cases, rng, tag):
    table = people(rng)
    header, *rows = with_header(table)
    write_csv(cases.add(f"{tag}-title.csv", table), [["Class list, spring"], [], header, *rows])
    comments = '# by Ann, Bo\n# "quoted", and, more, commas\n#\n'
    write_csv(cases.add(f"{tag}-comments.csv", table), [header, *rows[:2], ["# checked"], *rows[2:]], comments)
    units = rng.choice([["", "kg", ""], ["", "", "cm"], ["unit", "(kg)", "-"], ["", "kg/m2", ""]])
    write_csv(cases.add(f"{tag}-units.csv", table, secondRow="skip"), [header, units, *rows])
    for column in rng.sample(table, rng.choice([1, 2])):
        column.values[0] = None
    write_csv(cases.add(f"{tag}-gaps.csv", table), with_header(table))
    write_csv(cases.add(f"{tag}-gaps-bare.csv", table, False, header=False, skipRows=0), rows_of(table))

    words = [people(rng)[0], Column("town", "text", rng.sample(["Oslo", "Rome", "Bern", "Riga", "Lima", "Kyiv"], 6))]
    index = [Column("column1", "number", list(range(6)))]
    frame_of(words).to_csv(cases.add(f"{tag}-words-index.csv", index + words))
    write_csv(cases.add(f"{tag}-words-bare.csv", words, False, header=False), rows_of(words))
    write_csv(cases.add(f"{tag}-one-column.csv", words[:1], False, header=False), rows_of(words[:1]))
    scores = [Column("score", "number", [1, None, rng.randrange(9), None])]
    frame_of(scores).to_csv(cases.add(f"{tag}-one-column-gaps.csv", scores), index=False)

    outer, inner = rng.sample(",;|\t", 2)
    table = people(rng) + [Column("friends", "text", [inner.join(rng.sample(PEOPLE, 2)) for _ in range(6)])]
    write_csv(cases.add(f"{tag}-lists.csv", table), with_header(table), delimiter=outer)
    write_csv(cases.add(f"{tag}-lists-bare.csv", table, False, delimiter=outer), rows_of(table), delimiter=outer)


def spellings(cases, rng, tag):
    first_year = rng.choice([1900, 1950, 2000])
    days = [date(first_year, 1, 31), date(first_year + 99, 12, 31), date(first_year + 40, 1, 1) + timedelta(rng.randrange(9000))]
    table = [Column("id", "number", [1, 2, 3]), Column("born", "date", days)]
    spelling = rng.choice(["%m/%d/%y", "%d.%m.%y", "%d-%b-%y"])
    rows = [[at, day.strftime(spelling)] for at, day in rows_of(table)]
    write_csv(cases.add(f"{tag}-short-years.csv", table, firstYear=first_year), [names_of(table), *rows])
    for encoding, words in LETTERS.items():
        table = [Column("n", "number", [1, 2]), Column("word", "text", rng.sample(words, 2))]
        frame_of(table).to_csv(cases.add(f"{tag}-{encoding}.csv", table, encoding=encoding), index=False, encoding=encoding)


def documents(cases, rng, tag):
    table = awkward_table(rng, 20, "note zip version count long ratio flag")
    table.append(Column("limit", "double", [rng.choice([float("nan"), float("inf"), -float("inf"), 1.5]) for _ in range(20)]))
    table.append(Column("blank", "text", [rng.choice(["", " ", "null"]) for _ in range(20)]))
    records = [dict(zip(names_of(table), row)) for row in rows_of(table)]
    cases.add(f"{tag}-array.json", table).write_text(json.dumps(records, indent=2))
    cases.add(f"{tag}-wrapped.json", table).write_text(json.dumps({"n": 20, "rows": records}, ensure_ascii=False), "utf-8")
    cases.add(f"{tag}-lines.jsonl", table).write_text("".join(json.dumps(record) + "\n" for record in records))
    cases.add(f"{tag}-grid.json", table).write_text(json.dumps(with_header(table)))

    table = awkward_table(rng, 20, "note zip version count long flag")
    for orient in ("records", "columns", "split"):
        frame_of(table).to_json(cases.add(f"{tag}-pandas-{orient}.json", table), orient=orient)
    table = [Column("t", "number", [1, 2]), Column("t_2", "text", ["1.0", None])]
    cases.add(f"{tag}-case.json", table).write_text(json.dumps([{"t": 1, "T": "1.0"}, {"t": 2}]))


def write_text(cases, rng, tag):
    for write in (dialects, layouts, spellings, documents):
        write(cases, rng, tag)

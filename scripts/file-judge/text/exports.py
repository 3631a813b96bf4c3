"""exports.py tables SEED prints tables for Skep to export. exports.py check SEED FOLDER reads them back."""

import csv
import json
import math
import random
import sys
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
from openpyxl.utils.escape import unescape
from tables import Column, awkward_table, names_of, rows_of, text_of

PARSERS = {
    "text": lambda value: value,
    "number": lambda value: Decimal(str(value)),
    "double": float,
    "boolean": lambda value: {"true": True, "false": False}[str(value).lower()],
    "date": lambda value: datetime.fromisoformat(str(value)).date(),
    "timestamp": lambda value: datetime.fromisoformat(str(value)),
}


def tables(seed):
    rng = random.Random(seed)
    wide = awkward_table(rng, 200, "note zip version count long price ratio flag day moment")
    edges = [
        Column("word", "text", ["a\rb", "\x01", "_x000D_", "+44 20", "-5", "'quoted", "\u2028"]),
        Column("limit", "double", [math.nan, math.inf, -math.inf, 0.0, 1e21, 1e-7, None]),
        Column("day", "date", [date(1, 1, 1), date(1899, 12, 31), date(1900, 2, 28), date(9999, 12, 31)] + [None] * 3),
        Column("moment", "timestamp", [datetime(2024, 1, 1, 0, 0, 0, 1), datetime(1600, 1, 1, 1)] + [None] * 5),
    ]
    return {"wide": wide, "edges": edges, "narrow": [Column("score", "number", [1, None, 3])]}


def read_csv(path, encoding="utf-8"):
    with open(path, newline="", encoding=encoding) as file:
        return list(csv.reader(file))


def read_guarded_csv(path):
    """For a spreadsheet, text that starts like a formula has an apostrophe before it."""
    is_guarded = lambda cell: cell[:1] == "'" and cell[1:].lstrip()[:1] in tuple("=+-@")
    return [[cell[1:] if is_guarded(cell) else cell for cell in row] for row in read_csv(path, "utf-8-sig")]


def read_frame(path):
    frame = pd.read_csv(path, dtype=str, keep_default_na=False)
    return [list(frame.columns), *frame.values.tolist()]


def read_json(path):
    def refuse(word):
        raise ValueError(f"{word} is not JSON")

    records = json.loads(path.read_text("utf-8"), parse_float=Decimal, parse_constant=refuse)
    return [list(records[0]), *(list(record.values()) for record in records)]


def read_sheet(path):
    # LibreOffice saves a truth value as a formula.
    formulas = {cell.value for row in openpyxl.load_workbook(path).active for cell in row if cell.data_type == "f"}
    if formulas - {"=TRUE()", "=FALSE()"}:
        raise ValueError(f"text became a formula: {formulas}")
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True).active.values]


def unescaping(undo):
    """openpyxl leaves escapes such as _x0001_ to its caller; in shared strings, all but that of the underscore."""
    return lambda path: [[undo(cell) if isinstance(cell, str) else cell for cell in row] for row in read_sheet(path)]


READERS = [
    ("csv", "{}.plain-csv", read_csv),
    ("pandas", "{}.plain-csv", read_frame),
    ("csv", "{}.csv", read_guarded_csv),
    ("json", "{}.json", read_json),
    ("openpyxl", "{}.xlsx", unescaping(unescape)),
    ("LibreOffice", "libreoffice/{}.xlsx", unescaping(lambda text: text.replace("_x0001_", "\x01"))),
]


def is_same(kind, expected, cell, reader):
    actual = None if cell in (None, "") else PARSERS[kind](cell)
    if reader == "LibreOffice" and kind == "double" and None not in (expected, actual):
        # It saves 15 digits.
        return math.isclose(expected, actual, rel_tol=1e-14) or str(expected) == str(actual)
    return text_of(expected) == text_of(actual) or expected == actual


def fault_in(table, rows, reader):
    if rows[0] != names_of(table):
        return f"the header is {rows[0]}"
    for line, (expected, read) in enumerate(zip(rows_of(table), rows[1:], strict=True), 2):
        for column, value, cell in zip(table, expected, read, strict=True):
            if not is_same(column.kind, value, cell, reader):
                return f"{column.name} in row {line} is {cell!r}, not {value!r}"
    return None


def check(seed, folder):
    for name, table in tables(seed).items():
        for reader, pattern, read in READERS:
            file = pattern.format(name)
            try:
                fault = fault_in(table, read(Path(folder) / file), reader)
            except ValueError as error:
                fault = str(error)
            yield {"name": f"{file} in {reader}", **({"fault": fault} if fault else {})}


if sys.argv[1] == "check":
    json.dump(list(check(int(sys.argv[2]), sys.argv[3])), sys.stdout)
else:
    json.dump(
        [
            {"name": name, "columns": [[column.name, column.kind] for column in table], "rows": [list(map(text_of, row)) for row in rows_of(table)]}
            for name, table in tables(int(sys.argv[2])).items()
        ],
        sys.stdout,
    )

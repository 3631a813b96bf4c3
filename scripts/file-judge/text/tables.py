"""Seeded tables of awkward values, and the list of cases that says what each file holds."""

import json
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pandas as pd

TEXTS = [
    "plain", "Li, Bo", 'say "hi"', '"', "two\nlines", "a\tb", "a;b", "a|b|c", " padded ", "Zoë", "東京", "🐝",
    "NULL", "NA", "n/a", "\\N", "C:\\temp\\", 'a\\"b', "it's", "007", "1e5", "true", "#tag", "-", "=1+1", "@home",
    "<b>&amp;</b>", "{}", "1,5", "01/02/2024",
]  # fmt: skip
PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Liv"]


@dataclass
class Column:
    name: str
    kind: str  # text, number, double, boolean, date or timestamp
    values: list


def awkward_table(rng, rows, wanted):
    """The wanted columns in any order, beside an id. Only the first value of each is never missing or odd."""
    makers = {
        "note": ("text", "first", lambda: rng.choice(TEXTS)),
        "zip": ("text", "00501", lambda: f"{rng.randrange(99999):05}"),
        "version": ("text", "3.10", lambda: rng.choice(["3.1", "3.10", "3.9", "1001", "2024-01-31", "true"])),
        "count": ("number", 1, lambda: rng.choice([0, -1, 2**31, -(2**31), rng.randrange(1000)])),
        "long": ("number", 1, lambda: rng.choice([2**53 + 1, -(2**63), 2**63 - 1, rng.getrandbits(62)])),
        "price": ("number", Decimal("0.25"), lambda: Decimal(rng.randrange(-(10**8), 10**8)) / 100),
        "ratio": ("double", 1 / 3, lambda: rng.choice([rng.random(), 1e-300, -1.5e300, 0.1 + 0.2, 5e-324])),
        "share": ("double", 1 / 3, lambda: float(f"{rng.random() * 10 ** rng.randrange(-20, 20):.15g}")),
        "flag": ("boolean", True, lambda: rng.random() < 0.5),
        "day": ("date", date(2024, 2, 29), lambda: date(1904, 1, 2) + timedelta(rng.randrange(90_000))),
        "moment": (
            "timestamp",
            datetime(1969, 12, 31, 23, 59, 59),
            lambda: datetime(1950, 1, 1) + timedelta(milliseconds=rng.randrange(4 * 10**12)),
        ),
    }
    table = [Column("id", "number", list(range(10, 10 + rows)))]
    for name in wanted.split():
        kind, first, make = makers[name]
        table.append(Column(name, kind, [first] + [None if rng.random() < 0.15 else make() for _ in range(rows - 1)]))
    rng.shuffle(table)
    return table


def people(rng, rows=6):
    return [
        Column("pupil", "text", rng.sample(PEOPLE, rows)),
        Column("mass", "number", [rng.randrange(40, 99) for _ in range(rows)]),
        Column("height", "number", [rng.randrange(140, 199) for _ in range(rows)]),
    ]


def names_of(table):
    return [column.name for column in table]


def rows_of(table):
    return [list(row) for row in zip(*(column.values for column in table))]


def frame_of(table):
    """Objects, since pandas would turn whole numbers with a gap into floats."""
    return pd.DataFrame(rows_of(table), columns=names_of(table), dtype=object)


def text_of(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return json.dumps(value)
    return None if value is None else str(value)


class Cases:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.cases = []

    def add(self, file, table, has_names=True, **answers):
        """Gives the path to write to. `answers` are the only options that Skep may ask for."""
        self.cases.append({
            "file": file,
            "names": names_of(table) if has_names else None,
            "kinds": [column.kind for column in table],
            "rows": [[text_of(value) for value in row] for row in rows_of(table)],
            "answers": answers,
        })  # fmt: skip
        return self.folder / file

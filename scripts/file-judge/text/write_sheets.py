"""Workbooks, as openpyxl and pandas write them."""

from datetime import time, timedelta

import openpyxl
import pandas as pd
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from tables import Column, awkward_table, frame_of, names_of, people, rows_of


def clock(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def fill(sheet, rows):
    for row in rows:
        sheet.append(row)
    for row in sheet.iter_rows():
        for cell in row:
            if cell.data_type == "f":  # openpyxl takes the text =1+1 for a formula.
                cell.data_type = "s"


def save(path, rows, is_1904=False, merged=()):
    book = openpyxl.Workbook()
    if is_1904:
        book.epoch = CALENDAR_MAC_1904
    fill(book.active, rows)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)


def write_sheets(cases, rng, tag):
    for system in (1900, 1904):
        table = awkward_table(rng, 40, "note zip version count price flag day moment")
        shifts = [0, 86_400, 2 * 86_400] + [rng.randrange(10**7) for _ in range(37)]
        starts = [rng.randrange(86_400) for _ in range(40)]
        rows = [
            [*row, timedelta(seconds=shift), time.fromisoformat(clock(start))]
            for row, shift, start in zip(rows_of(table), shifts, starts)
        ]
        table += [Column("shift", "text", list(map(clock, shifts))), Column("start", "text", list(map(clock, starts)))]
        save(cases.add(f"{tag}-{system}.xlsx", table), [names_of(table), *rows], is_1904=system == 1904)

    # A spreadsheet shows these kinds in full, so they survive being saved as CSV.
    table = awkward_table(rng, 20, "zip count price flag day")
    save(cases.add(f"{tag}-shown.xlsx", table), [names_of(table), *rows_of(table)])

    cut = rng.randrange(2, 5)
    table = [Column("team", "text", ["North"] * cut + ["South"] * (6 - cut)), *people(rng)]
    merged = ["A1:D1", f"A3:A{2 + cut}", f"A{3 + cut}:A8"]
    save(cases.add(f"{tag}-merged.xlsx", table), [["Teams"], names_of(table), *rows_of(table)], merged=merged)
    frame_of(table).set_index(["team", "pupil"]).to_excel(cases.add(f"{tag}-pandas-levels.xlsx", table))

    table = awkward_table(rng, 20, "zip version count share flag")
    index = [Column("column1", "number", list(range(20)))]
    table[names_of(table).index("share")].values[0] = 0.125
    with pd.ExcelWriter(cases.add(f"{tag}-pandas-sheets.xlsx", index + table, part="Second")) as writer:
        pd.DataFrame({"item": ["x", "y", "Total"], "n": [1, 2, 3]}).to_excel(writer, sheet_name="First", index=False)
        frame_of(table).to_excel(writer, sheet_name="Second")

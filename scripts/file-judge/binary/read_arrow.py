"""Has pyarrow read Parquet and ORC files, as it does by default, and Python read separated text. Usage: FILE..."""

import csv
import sys

import pyarrow.orc
import pyarrow.parquet

import awkward
from arrow_values import rows_of

SEPARATORS = {'csv2': ',', 'tsv2': '\t', 'dsv': '|'}


def read(path):
    kind = path.rsplit('.', 1)[1]
    if kind in SEPARATORS:
        with open(path, newline='', encoding='utf-8') as file:
            return list(csv.reader(file, delimiter=SEPARATORS[kind], strict=True))
    return rows_of((pyarrow.orc if kind == 'orc' else pyarrow.parquet).read_table(path))


awkward.report([read(path) for path in sys.argv[1:]])

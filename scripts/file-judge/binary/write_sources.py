"""Writes the tables that Skep is to copy into files of its own. Usage: FOLDER SEED"""

import os
import random
import sys

import pyarrow.parquet

from arrow_values import COMMON, NEAR_DAYS, PARQUET_ONLY, table_of

folder, rng = sys.argv[1], random.Random(int(sys.argv[2]))
# pyarrow reads the timestamps of ORC and INT96 as nanoseconds. ORC's readers disagree on the last second of 1969.
pyarrow.parquet.write_table(table_of(rng, COMMON, 150, NEAR_DAYS, avoid=-1), os.path.join(folder, 'near.parquet'))
pyarrow.parquet.write_table(table_of(rng, COMMON | PARQUET_ONLY, 150), os.path.join(folder, 'far.parquet'))

"""write.py FOLDER SEED: writes the files that Skep is to read, and prints what they hold."""

import json
import random
import sys

from tables import Cases
from write_sheets import write_sheets
from write_text import write_text

ROUNDS = 5

folder, seed = sys.argv[1:]
cases, rng = Cases(folder), random.Random(int(seed))
for tag in range(ROUNDS):
    write_text(cases, rng, tag)
    write_sheets(cases, rng, tag)
json.dump(cases.cases, sys.stdout)

"""Seeded awkward values, and the JSON in which the judge compares them (see canonical.ts)."""

import json
import math
import struct
from decimal import Decimal

TEXTS = ['', ' ', 'NULL', '\\N', 'a,b', 'say "hi"', 'l1\nl2', 'cr\r\nlf', 'tab\there', 'a|b', '\x01', 'é日本語🐝', '\ufeffmark', '007', 'x' * 300]
FLOATS = [0.0, -0.0, math.nan, math.inf, -math.inf, 0.1, -2.5, 5e-324, 1e-7, 65504.0]
DAY = 86_400
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # 0001-01-01 and 9999-12-31


def integer(rng, low, high):
    """Often an end of the range, a value at which some width runs out, or a small one."""
    edge = rng.choice([-1, 1]) * 2 ** rng.choice([7, 8, 15, 16, 31, 32, 53, 63]) + rng.choice([-1, 0, 1])
    chosen = rng.choice([low, high, edge, rng.randint(-3, 3), rng.randint(low, high)])
    return min(max(chosen, low), high)


def signed(rng, bits):
    return integer(rng, -(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def floating(rng, code='d'):
    """One that `struct` packs exactly with this code."""
    value = rng.choice(FLOATS + [rng.uniform(-1e4, 1e4)] * 4)
    return struct.unpack(code, struct.pack(code, value))[0]


def text(rng):
    return rng.choice(TEXTS) + rng.choice(['', '', str(rng.randrange(1000))])


def blob(rng):
    return rng.randbytes(rng.randrange(6))


def decimal(rng, precision, scale):
    return Decimal(f'{integer(rng, 1 - 10**precision, 10**precision - 1)}e-{scale}')


def maybe(rng, draw):
    return None if rng.random() < 0.15 else draw(rng)


def bits_of(number):
    return 'NaN' if math.isnan(number) else struct.pack('>d', number).hex()


def unscaled(number):
    sign, digits, _ = number.as_tuple()
    return str((-1) ** sign * int(''.join(map(str, digits))))


def time_text(ticks, per_second):
    seconds, rest = divmod(ticks, per_second)
    fraction = f'.{rest * 10**9 // per_second:09}'.rstrip('0').rstrip('.')
    return f'{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{fraction}'


def sorted_pairs(pairs):
    return sorted(([key, item] for key, item in pairs), key=lambda pair: pair[0].encode())


def report(tables):
    print(json.dumps(tables))

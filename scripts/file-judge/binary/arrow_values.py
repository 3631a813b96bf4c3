"""Values of Arrow's types: drawing them, naming the Hive type that they should get, and putting them as the judge's JSON."""

import uuid

import numpy as np
import pyarrow as pa
from pyarrow import types as is_

import awkward

PER_SECOND = {'s': 1, 'ms': 10**3, 'us': 10**6, 'ns': 10**9}
NAMES = {
    'bool': 'boolean', 'int8': 'tinyint', 'int16': 'smallint', 'int32': 'int', 'int64': 'bigint',
    'uint8': 'int', 'uint16': 'int', 'uint32': 'bigint', 'uint64': 'decimal(20,0)',
    'halffloat': 'float', 'float': 'float', 'double': 'double', 'date32[day]': 'date',
    'string': 'string', 'large_string': 'string', 'null': 'string', 'binary': 'binary', 'large_binary': 'binary',
}
ANY_DAYS = (awkward.FIRST_DAY, awkward.LAST_DAY)
# Those that 64 bits of nanoseconds hold.
NEAR_DAYS = (-106_000, 106_000)

# Types of both Parquet and ORC.
COMMON = {
    'flag': pa.bool_(), 'i8': pa.int8(), 'i16': pa.int16(), 'i32': pa.int32(), 'i64': pa.int64(),
    'f32': pa.float32(), 'f64': pa.float64(), 'text': pa.string(), 'bytes': pa.binary(), 'day': pa.date32(),
    'd9': pa.decimal128(9, 2), 'd18': pa.decimal128(18, 18), 'd38': pa.decimal128(38, 10),
    'ms': pa.timestamp('ms'), 'us': pa.timestamp('us'), 'ns': pa.timestamp('ns'),
    'instant': pa.timestamp('us', 'Europe/Berlin'),
    'lists': pa.list_(pa.list_(pa.int32())),
    'pairs': pa.map_(pa.string(), pa.list_(pa.float64())),
    'records': pa.list_(pa.struct({'at': pa.timestamp('ms'), 'inner': pa.struct({'text': pa.string()})})),
}
PARQUET_ONLY = {
    'u8': pa.uint8(), 'u16': pa.uint16(), 'u32': pa.uint32(), 'u64': pa.uint64(), 'f16': pa.float16(),
    'time_ms': pa.time32('ms'), 'time_us': pa.time64('us'), 'time_ns': pa.time64('ns'),
    'id': pa.uuid(), 'fixed': pa.binary(3), 'd76': pa.decimal256(76, 20), 'nothing': pa.null(),
    'nested': pa.struct({'u64': pa.list_(pa.uint64()), 'time': pa.time64('us'), 'nothing': pa.list_(pa.null())}),
}


def is_list(type):
    return not is_.is_map(type) and (is_.is_list(type) or is_.is_large_list(type) or is_.is_fixed_size_list(type))


def hive_type(type):
    if is_.is_dictionary(type):
        return hive_type(type.value_type)
    if is_.is_decimal(type):
        return f'decimal({type.precision},{type.scale})' if type.precision <= 38 else 'string'
    if is_.is_timestamp(type):
        return 'timestamp'
    if is_.is_time(type) or type == pa.uuid():
        return 'string'
    if is_.is_fixed_size_binary(type):
        return 'binary'
    if is_.is_map(type):
        return f'map<{hive_type(type.key_type)},{hive_type(type.item_type)}>'
    if is_list(type):
        return f'array<{hive_type(type.value_type)}>'
    if is_.is_struct(type):
        return f"struct<{','.join(f'{field.name}:{hive_type(field.type)}' for field in type)}>"
    return NAMES[str(type)]


def draw(rng, type, times):
    """A value that is not NULL. `times` is the range of days for timestamps, and a second that none may be in."""

    def part(inner):
        return awkward.maybe(rng, lambda rng: draw(rng, inner, times))

    if is_.is_null(type):
        return None
    if is_.is_boolean(type):
        return rng.random() < 0.5
    if is_.is_integer(type):
        return awkward.signed(rng, type.bit_width) if is_.is_signed_integer(type) else awkward.integer(rng, 0, 2**type.bit_width - 1)
    if is_.is_floating(type):
        value = awkward.floating(rng, {16: 'e', 32: 'f', 64: 'd'}[type.bit_width])
        return np.float16(value) if type.bit_width == 16 else value
    if is_.is_decimal(type):
        return awkward.decimal(rng, type.precision, type.scale)
    if is_.is_date(type):
        return awkward.integer(rng, awkward.FIRST_DAY, awkward.LAST_DAY)
    if is_.is_time(type):
        return awkward.integer(rng, 0, awkward.DAY * PER_SECOND[type.unit] - 1)
    if is_.is_timestamp(type):
        (days, avoid), per_second = times, PER_SECOND[type.unit]
        ticks = awkward.integer(rng, *(day * awkward.DAY * per_second for day in (NEAR_DAYS if type.unit == 'ns' else days)))
        return ticks - per_second if ticks // per_second == avoid else ticks
    if type == pa.uuid() or is_.is_fixed_size_binary(type):
        return rng.randbytes(16 if type == pa.uuid() else type.byte_width)
    if is_.is_map(type):
        return [(key, part(type.item_type)) for key in sorted({awkward.text(rng) for _ in range(rng.randrange(3))})]
    if is_list(type):
        return [part(type.value_type) for _ in range(rng.randrange(4))]
    if is_.is_struct(type):
        return {field.name: part(field.type) for field in type}
    return awkward.blob(rng) if hive_type(type) == 'binary' else awkward.text(rng)


def table_of(rng, types, rows, days=ANY_DAYS, nullable=True, avoid=None):
    """Half of each column is runs and repeats, which encodings treat in their own ways."""
    arrays = []
    for type in types.values():
        def one(rng):
            return draw(rng, type, (days, avoid))

        values = []
        while len(values) < rows:
            values += [awkward.maybe(rng, one) if nullable else one(rng)] * rng.choice([1] * 20 + [3, 17])
        arrays.append(pa.array(values[:rows], type))
    return pa.table(arrays, pa.schema(pa.field(name, type, nullable) for name, type in types.items()))


def canonical(scalar):
    type = scalar.type
    if not scalar.is_valid:
        return None
    if is_.is_dictionary(type):
        return canonical(scalar.value)
    if is_.is_timestamp(type):
        return str(scalar.value * 10**9 // PER_SECOND[type.unit])
    if is_.is_time(type):
        return awkward.time_text(scalar.value, PER_SECOND[type.unit])
    if is_.is_date(type):
        return str(scalar.value)
    if is_.is_map(type):
        return awkward.sorted_pairs((canonical(pair[0]), canonical(pair[1])) for pair in scalar.values)
    if is_list(type):
        return [canonical(item) for item in scalar.values]
    if is_.is_struct(type):
        return [canonical(scalar[at]) for at in range(type.num_fields)]
    value = scalar.as_py()
    if is_.is_decimal(type):
        return awkward.unscaled(value) if type.precision <= 38 else f'{value:f}'
    if is_.is_floating(type):
        return awkward.bits_of(float(value))
    if is_.is_integer(type) or isinstance(value, uuid.UUID):
        return str(value)
    return value.hex() if isinstance(value, bytes) else value


def rows_of(table):
    return [list(row) for row in zip(*([canonical(scalar) for scalar in column] for column in table.columns))]

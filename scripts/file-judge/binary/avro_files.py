"""Apache Avro's own library writes files, or reads them. Usage: write FOLDER SEED | read FILE..."""

import datetime
import json
import os
import random
import struct
import sys
import uuid
import warnings
from decimal import Decimal

import avro.codecs
import avro.datafile
import avro.io
import avro.schema

import awkward

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
# The library warns of each logical type that is newer than itself, and then writes the plain value.
warnings.simplefilter('ignore')


def canonical(value):
    if isinstance(value, datetime.datetime):
        return str((value - EPOCH) // datetime.timedelta(microseconds=1) * 1000)
    if isinstance(value, datetime.date):
        return str((value - EPOCH.date()).days)
    if isinstance(value, Decimal):
        return awkward.unscaled(value)
    if isinstance(value, float):
        return awkward.bits_of(value)
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, list):
        return [canonical(item) for item in value]
    if isinstance(value, dict):
        return awkward.sorted_pairs((key, canonical(item)) for key, item in value.items())
    return str(value) if type(value) is int else value


def logical(type, name, **more):
    return {'type': type, 'logicalType': name, **more}


def record(name, fields):
    return {'type': 'record', 'name': name, 'fields': [{'name': key, 'type': type} for key, type in fields.items()]}


def moment(rng, micros):
    ticks = awkward.integer(rng, -(10**15), 10**15)
    return EPOCH + datetime.timedelta(microseconds=ticks // micros * micros)


def time_of_day(rng, micros):
    return (EPOCH + datetime.timedelta(microseconds=rng.randrange(awkward.DAY * 10**6 // micros) * micros)).time()


def time_text(time):
    return f'{time:%H:%M:%S}' + f'.{time.microsecond:06}'.rstrip('0').rstrip('.')


def duration_text(stored):
    months, days, millis = struct.unpack('<III', stored)
    return f'P{months}M{days}DT{Decimal(millis).scaleb(-3).normalize():f}S'


def chain(rng):
    return {'n': rng.randrange(9), 'next': chain(rng) if rng.random() < 0.6 else None}


def compact_json(value):
    return value and json.dumps(value, separators=(',', ':'))


# A column is its schema, its type in Hive, a way to draw a value, and the JSON of a value if that is not the usual.
COLUMNS = {
    'flag': ('boolean', 'boolean', lambda rng: rng.random() < 0.5),
    'i32': ('int', 'int', lambda rng: awkward.signed(rng, 32)),
    'i64': ('long', 'bigint', lambda rng: awkward.signed(rng, 64)),
    'f32': ('float', 'float', lambda rng: awkward.floating(rng, 'f')),
    'f64': ('double', 'double', awkward.floating),
    'text': ('string', 'string', awkward.text),
    'bytes': ('bytes', 'binary', awkward.blob),
    'fixed': ({'type': 'fixed', 'name': 'three', 'size': 3}, 'binary', lambda rng: rng.randbytes(3)),
    'suit': ({'type': 'enum', 'name': 'suit', 'symbols': ['A', 'B']}, 'string', lambda rng: rng.choice('AB')),
    'money': (logical('bytes', 'decimal', precision=18, scale=2), 'decimal(18,2)', lambda rng: awkward.decimal(rng, 18, 2)),
    'wide': (logical('bytes', 'decimal', precision=60, scale=5), 'string', lambda rng: awkward.decimal(rng, 60, 5), lambda value: f'{value:f}'),
    'day': (logical('int', 'date'), 'date', lambda rng: moment(rng, 1).date()),
    'ms': (logical('long', 'timestamp-millis'), 'timestamp', lambda rng: moment(rng, 1000)),
    'us': (logical('long', 'timestamp-micros'), 'timestamp', lambda rng: moment(rng, 1)),
    'ns': (logical('long', 'local-timestamp-nanos'), 'timestamp', lambda rng: awkward.signed(rng, 64)),
    'time_ms': (logical('int', 'time-millis'), 'string', lambda rng: time_of_day(rng, 1000), time_text),
    'time_us': (logical('long', 'time-micros'), 'string', lambda rng: time_of_day(rng, 1), time_text),
    'id': ({'type': 'fixed', 'logicalType': 'uuid', 'name': 'id', 'size': 16}, 'string', lambda rng: rng.randbytes(16), lambda value: str(uuid.UUID(bytes=value))),
    'span': ({'type': 'fixed', 'logicalType': 'duration', 'name': 'span', 'size': 12}, 'string', lambda rng: rng.randbytes(12), duration_text),
    'lists': ({'type': 'array', 'items': {'type': 'array', 'items': ['null', 'long']}}, 'array<array<bigint>>', lambda rng: [[None, awkward.signed(rng, 64)], []][: rng.randrange(3)]),
    'pairs': ({'type': 'map', 'values': 'double'}, 'map<string,double>', lambda rng: {awkward.text(rng): awkward.floating(rng) for _ in range(rng.randrange(4))}),
    'either': (['int', 'string'], 'uniontype<int,string>', lambda rng: rng.choice([7, 'seven']), lambda value: [int(value != 7), canonical(value)]),
    'chain': (record('link', {'n': 'int', 'next': ['null', 'link']}), 'struct<n:int,next:string>', chain, lambda value: [str(value['n']), compact_json(value['next'])]),
}


def write(folder, seed):
    rng = random.Random(int(seed))

    def save(name, schema, values, codec='null'):
        with avro.datafile.DataFileWriter(open(os.path.join(folder, name), 'wb'), avro.io.DatumWriter(), avro.schema.parse(json.dumps(schema)), codec) as writer:
            for at, value in enumerate(values):
                writer.append(value)
                if at % 40 == 0:
                    writer.flush()
        return name

    def cell(value, column):
        return None if value is None else (column[3] if len(column) > 3 else canonical)(value)

    schema = record('row', {name: ['null', *(type if isinstance(type, list) else [type])] for name, (type, *_) in COLUMNS.items()})
    rows = [{name: awkward.maybe(rng, column[2]) for name, column in COLUMNS.items()} for _ in range(100)]
    texts = [awkward.text(rng) for _ in range(20)]
    awkward.report([
        {
            'files': [save(f'{codec}.avro', schema, rows, codec) for codec in ['null', 'deflate', 'snappy', 'bzip2', 'zstandard']],
            'types': [column[1] for column in COLUMNS.values()],
            'rows': [[cell(row[name], column) for name, column in COLUMNS.items()] for row in rows],
        },
        {'files': [save('no-records.avro', 'string', texts)], 'types': ['string'], 'rows': [[text] for text in texts]},
        {
            'files': [save('cases.avro', record('row', {'t': 'int', 'T': 'string'}), [{'t': 1, 'T': 'one'}])],
            'types': ['int', 'string'],
            'rows': [['1', 'one']],
            'undeclared': [1],
        },
    ])


def read(*paths):
    def rows_of(path):
        with avro.datafile.DataFileReader(open(path, 'rb'), avro.io.DatumReader()) as reader:
            return [[canonical(value) for value in row.values()] for row in reader]

    awkward.report([rows_of(path) for path in paths])


{'write': write, 'read': read}[sys.argv[1]](*sys.argv[2:])

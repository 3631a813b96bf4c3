"""Has pyarrow and pandas write Parquet and ORC in every way that they can. Usage: FOLDER SEED"""

import itertools
import os
import random
import sys

import pandas as pd
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet

import awkward
from arrow_values import COMMON, NEAR_DAYS, PARQUET_ONLY, hive_type, rows_of, table_of

folder, rng = sys.argv[1], random.Random(int(sys.argv[2]))
ROWS = 150
tables = []


def describe(table, writers):
    for name, write in writers.items():
        write(os.path.join(folder, name))
    types = [hive_type(field.type) for field in table.schema]
    # Under a declared table, Hive reads the upper half of an unsigned type as NULL.
    undeclared = [at for at, field in enumerate(table.schema) if 'uint32' in str(field.type) or 'uint64' in str(field.type)]
    tables.append({'files': list(writers), 'types': types, 'rows': rows_of(table), 'undeclared': undeclared})


def parquet(table, **options):
    return lambda path: pa.parquet.write_table(table, path, **options)


def orc(table, **options):
    return lambda path: pa.orc.write_table(table, path, **options)


def encodings(table, by_physical_type):
    """`column_encoding` for each leaf of a physical type that is given."""
    sink = pa.BufferOutputStream()
    pa.parquet.write_table(table.slice(0, 0), sink)
    leaves = pa.parquet.read_metadata(pa.BufferReader(sink.getvalue())).schema
    return {leaf.path: by_physical_type[leaf.physical_type] for leaf in leaves if leaf.physical_type in by_physical_type}


def parquet_forms(table):
    codecs = ['none', 'snappy', 'gzip', 'brotli', 'lz4', 'zstd']
    for codec, pages, dictionary in itertools.product(codecs, ['1.0', '2.0'], [True, False]):
        yield f'{codec}-pages{pages}-dictionary{dictionary}', dict(compression=codec, data_page_version=pages, use_dictionary=dictionary)
    split = dict.fromkeys(['INT32', 'INT64', 'FLOAT', 'DOUBLE', 'FIXED_LEN_BYTE_ARRAY'], 'BYTE_STREAM_SPLIT')
    delta = dict(INT32='DELTA_BINARY_PACKED', INT64='DELTA_BINARY_PACKED', BYTE_ARRAY='DELTA_BYTE_ARRAY', FIXED_LEN_BYTE_ARRAY='DELTA_BYTE_ARRAY')
    others = dict(BYTE_ARRAY='DELTA_LENGTH_BYTE_ARRAY', BOOLEAN='RLE')
    for (name, chosen), pages in itertools.product(dict(split=split, delta=delta, lengths=others).items(), ['1.0', '2.0']):
        yield f'{name}-pages{pages}', dict(use_dictionary=False, column_encoding=encodings(table, chosen), data_page_version=pages)
    yield 'tiny-pages', dict(data_page_size=1, write_batch_size=7, dictionary_pagesize_limit=64, row_group_size=70)
    yield 'indexed', dict(write_page_index=True, write_page_checksum=True, data_page_version='2.0', data_page_size=1, write_batch_size=20)
    yield 'integer-decimals', dict(store_decimal_as_integer=True, write_statistics=False, store_schema=False)
    yield 'int96-old-lists', dict(use_deprecated_int96_timestamps=True, use_compliant_nested_type=False)


everything = table_of(rng, COMMON | PARQUET_ONLY, ROWS)
describe(everything, {f'{name}.parquet': parquet(everything, **options) for name, options in parquet_forms(everything)})

required = table_of(rng, {name: type for name, type in (COMMON | PARQUET_ONLY).items() if name != 'nothing'}, ROWS, nullable=False)
describe(required, {f'required-{pages}.parquet': parquet(required, data_page_version=pages) for pages in ['1.0', '2.0']})

old = everything.select([name for name in COMMON if name != 'ns'])
describe(old, {f'version-{version}.parquet': parquet(old, version=version) for version in ['1.0', '2.4']})

near = table_of(rng, COMMON, ROWS, days=NEAR_DAYS)
orc_forms = itertools.product(['uncompressed', 'snappy', 'zlib', 'lz4', 'zstd'], ['0.11', '0.12'], [0.0, 1.0])
describe(near, {
    f'{codec}-{version}-dictionary{share}.orc': orc(near, compression=codec, file_version=version, dictionary_key_size_threshold=share)
    for codec, version, share in orc_forms
} | {
    'stripes.orc': orc(near, batch_size=40, stripe_size=1, row_index_stride=10, bloom_filter_columns=[4, 8]),
})

long = table_of(rng, {'n': pa.int64(), 'text': pa.string()}, 20_000)
describe(long, {f'long-{codec}.orc': orc(long, compression=codec, compression_strategy='compression') for codec in ['lz4', 'zstd']}
         | {f'long-{codec}.parquet': parquet(long, compression=codec, use_dictionary=False) for codec in ['lz4', 'brotli', 'gzip']})

empty = near.slice(0, 0)
describe(empty, {'empty.parquet': parquet(empty), 'empty.orc': orc(empty)})

frame = pd.DataFrame({
    'kind': pd.Categorical(rng.choice(awkward.TEXTS) for _ in range(ROWS)),
    'count': pd.array([awkward.maybe(rng, lambda rng: awkward.signed(rng, 64)) for _ in range(ROWS)], 'Int64'),
    't': range(ROWS),
    'T': [rng.random() for _ in range(ROWS)],
    'Sold at': pd.date_range('2021-03-27', periods=ROWS, freq='h', tz='Europe/Berlin'),
}, index=pd.Index([awkward.text(rng) for _ in range(ROWS)], name='key'))
describe(pa.Table.from_pandas(frame), {'pandas.parquet': frame.to_parquet})
plain = frame.drop(columns='kind').reset_index()
describe(pa.Table.from_pandas(plain), {'pandas.orc': plain.to_orc})
for table in tables[-2:]:
    # No table can name both t and T.
    table['undeclared'] = list(range(len(table['types'])))

awkward.report(tables)

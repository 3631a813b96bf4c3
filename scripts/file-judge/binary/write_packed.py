"""Writes one text in each compression: whole, and as several members that are cut within lines. Usage: FOLDER SEED"""

import bz2
import gzip
import os
import random
import sys

import pyarrow as pa

import awkward

folder, rng = sys.argv[1], random.Random(int(sys.argv[2]))
rows = [[str(at), f'é{rng.getrandbits(rng.choice([1, 256])):x}'] for at in range(30_000)]
text = ''.join(f'{",".join(row)}\n' for row in [['n', 'text'], *rows]).encode()


def streamed(codec):
    def compress(data):
        sink = pa.BufferOutputStream()
        with pa.CompressedOutputStream(sink, codec) as stream:
            stream.write(data)
        return sink.getvalue().to_pybytes()

    return compress


cuts = [0, 0, *sorted(rng.sample(range(len(text)), 40)), len(text), len(text)]
files = {}
for extension, compress in dict(gz=gzip.compress, bz2=bz2.compress, zst=streamed('zstd'), lz4=streamed('lz4')).items():
    files[f'whole.csv.{extension}'] = compress(text)
    files[f'members.csv.{extension}'] = b''.join(compress(text[start:end]) for start, end in zip(cuts, cuts[1:]))
for name, data in files.items():
    with open(os.path.join(folder, name), 'wb') as file:
        file.write(data)
awkward.report([{'files': list(files), 'types': ['int', 'string'], 'rows': rows}])

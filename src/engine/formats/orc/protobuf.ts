import { decodeText } from '../../columns/byte-ranges.ts';
import { encodeUtf8 } from '../../types/bytes.ts';
import type { Exact } from '../../types/value.ts';
import { ByteReader, unzigzag } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { ensure } from '../binary/damage.ts';

const WIRE = { varint: 0, fixed64: 1, delimited: 2, fixed32: 5 } as const;

/** A Protocol Buffers message, whose fields are known by number. */
export class Message {
  readonly #fields = new Map<number, (Exact | Uint8Array)[]>();

  constructor(bytes: Uint8Array) {
    const reader = new ByteReader(bytes);
    while (reader.remaining > 0) {
      const tag = Number(reader.varint());
      const values = this.#fields.get(tag >>> 3) ?? [];
      values.push(readField(reader, tag & 7));
      this.#fields.set(tag >>> 3, values);
    }
  }

  number(field: number, absent = 0): number {
    return this.numbers(field).at(-1) ?? absent;
  }

  /** Packed or not. */
  numbers(field: number): number[] {
    return (this.#fields.get(field) ?? []).flatMap((value) => {
      if (typeof value !== 'object') return Number(value);
      const packed: number[] = [];
      for (const reader = new ByteReader(value); reader.remaining > 0; ) packed.push(Number(reader.varint()));
      return packed;
    });
  }

  /** A `sint64`, exactly. */
  signed(field: number): Exact | undefined {
    const value = this.#fields.get(field)?.at(-1);
    return value === undefined || typeof value === 'object' ? undefined : unzigzag(value);
  }

  bytes(field: number): Uint8Array | undefined {
    return this.#delimited(field).at(-1);
  }

  /** One of a repeated field's messages, without decoding the others. */
  message(field: number, index = 0): Message | undefined {
    const bytes = this.#delimited(field)[index];
    return bytes && new Message(bytes);
  }

  texts(field: number): string[] {
    return this.#delimited(field).map((bytes) => decodeText(bytes));
  }

  messages(field: number): Message[] {
    return this.#delimited(field).map((bytes) => new Message(bytes));
  }

  #delimited(field: number): Uint8Array[] {
    return (this.#fields.get(field) ?? []).filter((value) => typeof value === 'object');
  }
}

function readField(reader: ByteReader, wire: number): Exact | Uint8Array {
  if (wire === WIRE.varint) return reader.varint();
  if (wire === WIRE.delimited) return reader.take(Number(reader.varint()));
  ensure(wire === WIRE.fixed64 || wire === WIRE.fixed32, 'its metadata cannot be decoded');
  return wire === WIRE.fixed64 ? reader.float64(true) : reader.float32(true);
}

/** An unsigned integer, a string, an encoded message or a double. */
type Scalar = Exact | string | Uint8Array | { readonly double: number };

/** Encodes fields given by number. A list is a repeated field. */
export function encodeMessage(
  fields: Readonly<Record<number, Scalar | readonly Scalar[] | undefined>>,
): Uint8Array {
  const out = new ByteWriter();
  for (const [field, values] of Object.entries(fields)) {
    const tag = Number(field) << 3;
    for (const value of [values ?? []].flat()) {
      if (typeof value === 'number' || typeof value === 'bigint') out.varint(tag | WIRE.varint).varint(value);
      else if (typeof value === 'object' && 'double' in value)
        out.varint(tag | WIRE.fixed64).float64(value.double, true);
      else {
        const bytes = typeof value === 'string' ? encodeUtf8(value) : value;
        out
          .varint(tag | WIRE.delimited)
          .varint(bytes.length)
          .bytes(bytes);
      }
    }
  }
  return out.written;
}

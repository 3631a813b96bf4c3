import thrift, { type TProtocol } from 'thrift';
import { type Exact, exactOf } from '../../engine/values.ts';

const { Type } = thrift.Thrift;

/** A type of Thrift's definition language: how to read and write its values with one of Thrift's protocols. */
export interface Codec<T> {
  readonly type: thrift.Thrift.Type;
  read(input: TProtocol): T;
  write(output: TProtocol, value: T): void;
}

export type ValueOf<C> = C extends Codec<infer T> ? T : never;

function scalar<T>(type: thrift.Thrift.Type, read: Codec<T>['read'], write: Codec<T>['write']): Codec<T> {
  return { type, read, write };
}

export const bool = scalar(
  Type.BOOL,
  (from) => from.readBool(),
  (to, value) => to.writeBool(value),
);
export const byte = scalar(
  Type.BYTE,
  (from) => from.readByte(),
  (to, value) => to.writeByte(value),
);
export const i16 = scalar(
  Type.I16,
  (from) => from.readI16(),
  (to, value) => to.writeI16(value),
);
export const i32 = scalar(
  Type.I32,
  (from) => from.readI32(),
  (to, value) => to.writeI32(value),
);
export const double = scalar(
  Type.DOUBLE,
  (from) => from.readDouble(),
  (to, value) => to.writeDouble(value),
);
export const string = scalar(
  Type.STRING,
  (from) => from.readString(),
  (to, value) => to.writeString(value),
);
export const binary = scalar(
  Type.STRING,
  (from) => from.readBinary(),
  (to, value) => to.writeBinary(value),
);

/** As two halves, which is exact, and makes no object for the usual value. */
export const i64 = scalar<Exact>(
  Type.I64,
  (from) => {
    const high = from.readI32();
    const low = from.readI32() >>> 0;
    const value = high * 2 ** 32 + low;
    return Number.isSafeInteger(value) ? value : exactOf((BigInt(high) << 32n) + BigInt(low));
  },
  (to, value) => {
    to.writeI32(Number(BigInt(value) >> 32n));
    to.writeI32(Number(BigInt.asIntN(32, BigInt(value))));
  },
);

export function list<T>(item: Codec<T>): Codec<T[]> {
  return {
    type: Type.LIST,
    read(input) {
      const items: T[] = [];
      for (let left = input.readListBegin().size; left > 0; left--) items.push(item.read(input));
      input.readListEnd();
      return items;
    },
    write(output, items) {
      output.writeListBegin(item.type, items.length);
      for (const value of items) item.write(output, value);
      output.writeListEnd();
    },
  };
}

export function mapOfStringTo<T>(item: Codec<T>): Codec<Map<string, T>> {
  return {
    type: Type.MAP,
    read(input) {
      const entries = new Map<string, T>();
      for (let left = input.readMapBegin().size; left > 0; left--)
        entries.set(input.readString(), item.read(input));
      input.readMapEnd();
      return entries;
    },
    write(output, entries) {
      output.writeMapBegin(Type.STRING, item.type, entries.size);
      for (const [key, value] of entries) {
        output.writeString(key);
        item.write(output, value);
      }
      output.writeMapEnd();
    },
  };
}

type Fields = Record<string, readonly [id: number, codec: Codec<unknown>]>;
type Values<F extends Fields> = { [Name in keyof F]: ValueOf<F[Name][1]> };

/** A struct or a union. Fields that are not described are skipped, so only those in use need be. */
export function struct<Required extends Fields, Optional extends Fields = Record<never, never>>(
  required: Required,
  optional?: Optional,
): Codec<Values<Required> & Partial<Values<Optional>>> {
  const fields = new Map(
    Object.entries<Fields[string]>({ ...required, ...optional }).map(([name, [id, codec]]) => [
      id,
      { name, codec },
    ]),
  );
  return {
    type: Type.STRUCT,
    read(input) {
      const values: Record<string, unknown> = {};
      input.readStructBegin();
      for (let head = input.readFieldBegin(); head.ftype !== Type.STOP; head = input.readFieldBegin()) {
        const field = fields.get(head.fid);
        if (field?.codec.type === head.ftype) values[field.name] = field.codec.read(input);
        else input.skip(head.ftype);
        input.readFieldEnd();
      }
      input.readStructEnd();
      const missing = Object.keys(required).find((name) => !(name in values));
      if (missing) throw new Error(`A Thrift message lacks its ${missing}`);
      return values as Values<Required> & Partial<Values<Optional>>;
    },
    write(output, values) {
      output.writeStructBegin('');
      for (const [id, { name, codec }] of fields) {
        if (values[name] === undefined) continue;
        output.writeFieldBegin(name, codec.type, id);
        codec.write(output, values[name]);
        output.writeFieldEnd();
      }
      output.writeFieldStop();
      output.writeStructEnd();
    },
  };
}

/** An enum whose members are numbered from 0. A member that is newer than the list reads as `undefined`. */
export function enumOf<const Name extends string>(...names: Name[]): Codec<Name | undefined> {
  return scalar(
    Type.I32,
    (from) => names[from.readI32()],
    (to, name) => to.writeI32(names.indexOf(name!)),
  );
}

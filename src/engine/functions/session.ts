import { STRING, typeName } from '../types/type.ts';
import { scalar } from './define.ts';
import { anything } from './parameters.ts';

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Version 4: all bits are random but six. */
export function randomUuid(random: () => number): string {
  const group = (fixed = 0, free = 16): string => {
    const bits = fixed | (random() * 2 ** free);
    return HEX_BYTES[bits >> 8]! + HEX_BYTES[bits & 255]!;
  };
  return `${group()}${group()}-${group()}-${group(0x4000, 12)}-${group(0x8000, 14)}-${group()}${group()}${group()}`;
}

export const sessionFunctions = [
  scalar({
    usage: 'current_database()',
    aliases: ['current_schema'],
    description: 'The database that USE chose.',
    example: ['current_database()', 'default'],
    takes: [],
    bind: (_, { database }) => ({ returns: STRING, body: () => database }),
  }),
  scalar({
    usage: 'current_catalog()',
    description: 'The catalog that holds all databases. From Hive 4.',
    example: ['current_catalog()', 'hive'],
    takes: [],
    returns: STRING,
    body: () => 'hive',
  }),
  scalar({
    usage: 'current_user()',
    aliases: ['logged_in_user'],
    description: "The session's user.",
    example: ['current_user()', 'maria_dev'],
    takes: [],
    bind: (_, { user }) => ({ returns: STRING, body: () => user }),
  }),
  scalar({
    usage: 'version()',
    description: 'The version of Hive whose answers Skep gives.',
    example: ['version()', '3.1.2 (Skep)'],
    takes: [],
    returns: STRING,
    body: () => '3.1.2 (Skep)',
  }),
  scalar({
    usage: 'uuid()',
    description: 'A random identifier, new for each row.',
    example: ['length(uuid())', '36'],
    takes: [],
    bind: (_, { random }) => ({ returns: STRING, volatile: true, body: () => randomUuid(random) }),
  }),
  scalar({
    usage: 'typeof(value)',
    description: "The name of the value's type. From Hive 4.",
    example: ['typeof(7 / 2)', 'double'],
    takes: [anything],
    bind: ([value]) => ({ returns: STRING, takesNulls: true, body: () => typeName(value!.type) }),
  }),
];

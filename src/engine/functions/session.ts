import { STRING, typeName } from '../types/type.ts';
import { scalar } from './define.ts';
import { anything } from './parameters.ts';

function randomUuid(random: () => number): string {
  const digit = (kind: string): string =>
    (kind === 'x' ? Math.floor(random() * 16) : 8 + Math.floor(random() * 4)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

export const sessionFunctions = [
  scalar({
    usage: 'current_database()',
    description: 'The database that USE chose.',
    example: ['current_database()', 'default'],
    takes: [],
    bind: (_, { database }) => ({ returns: STRING, body: () => database }),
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

import { executionError } from '../../types/error.ts';
import { structType, type UnionType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { scalar, typesOf } from '../define.ts';
import { ArgumentError } from '../definition.ts';
import { anything, constant, integer, ofKind, optional, repeated, WRONG_ARGUMENTS } from '../parameters.ts';

type Tagged = [tag: number, value: Value];

function createUnion(tag: number | null, ...members: Value[]): Value {
  if (tag === null) return null;
  if (tag >= 0 && tag < members.length) return [tag, members[tag]!];
  throw executionError(`the tag of create_union is ${tag}, but must be from 0 to ${members.length - 1}`);
}

export const unionFunctions = [
  scalar({
    usage: 'create_union(tag, value, ...)',
    description: 'A UNIONTYPE that holds the value which the tag chooses, counted from 0.',
    example: ["create_union(1, 7, 'seven')", '{1:"seven"}'],
    takes: [integer, anything, repeated(anything)],
    bind: ([, ...members]) => ({
      returns: { kind: 'uniontype', members: typesOf(members) },
      takesNulls: true,
      body: createUnion,
    }),
  }),
  scalar({
    usage: 'extract_union(union[, tag])',
    description:
      'The value of a UNIONTYPE if it has the tag; without one, a struct with a field for each tag.',
    example: ["extract_union(create_union(1, 7, 'seven'))", '{"tag_0":null,"tag_1":"seven"}'],
    takes: [ofKind('uniontype'), optional(constant(integer))],
    bind([union, wanted]) {
      const { members } = union!.type as UnionType;
      if (!wanted) {
        const returns = structType(members.map((type, tag) => ({ name: `tag_${tag}`, type })));
        return {
          returns,
          body: ([tag, value]: Tagged) => members.map((_, other) => (other === tag ? value : null)),
        };
      }
      const returns = members[wanted.constant as number];
      if (!returns)
        throw new ArgumentError(WRONG_ARGUMENTS, `The tag must be from 0 to ${members.length - 1}`, 1);
      return { returns, body: ([tag, value]: Tagged) => (tag === wanted.constant ? value : null) };
    },
  }),
];

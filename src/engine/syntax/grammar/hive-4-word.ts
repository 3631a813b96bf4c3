import { type Production, sequence } from '../production.ts';

/** A keyword that Hive 3.1 lacks in this place, which earns a note. */
export function hive4Word(
  word: string,
  feature: 'create-managed' | 'managed-location' | 'show-sorted' | 'show-extended',
): Production<object> {
  return sequence(word).map(({ span }, { report }) => {
    report({ kind: 'not-in-hive-3', feature, span });
    return {};
  });
}

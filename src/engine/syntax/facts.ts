import type { Span } from '../types/error.ts';

/** What the parser tells of a statement's text. `notes/` makes advice of it. */
export type SyntaxFact = { readonly span: Span } & (
  | { readonly kind: 'curly-quotes' | 'string-with-escapes' | 'adjacent-strings' | 'reserved-word' }
  | {
      readonly kind: 'not-in-hive-3';
      readonly feature:
        | 'punctuated-column-name'
        | 'quantified-subquery'
        | 'within-group'
        | 'cast-format'
        | 'trim-from'
        | 'create-managed'
        | 'managed-location'
        | 'show-sorted'
        | 'show-extended'
        | 'overwrite-without-table'
        | 'overwrite-with-columns';
    }
  | {
      readonly kind: 'not-in-hive-3';
      readonly feature: 'ignore-nulls' | 'respect-nulls';
      readonly name: string;
    }
);

import type { Spanned } from './name.ts';

/** `('key' = 'value', ...)`, in the order written. */
export type PropertyList = ReadonlyMap<string, string>;

export type RowFormatNode = Spanned &
  (
    | { readonly kind: 'serde'; readonly serde: string; readonly properties: PropertyList }
    | {
        readonly kind: 'delimited';
        readonly fields?: string;
        readonly escape?: string;
        readonly collectionItems?: string;
        readonly mapKeys?: string;
        readonly lines?: string;
        readonly nullText?: string;
      }
  );

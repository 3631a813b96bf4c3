import { StringLiteral } from '../lexer.ts';
import {
  after,
  choice,
  clause,
  flag,
  list,
  node,
  oneOf,
  optional,
  parenthesized,
  type Production,
  rule,
  sequence,
  withDefault,
} from '../production.ts';
import type {
  BucketsNode,
  FileFormatNode,
  PartitionSpec,
  PropertyList,
  RowFormatNode,
  SkewNode,
} from '../tree/table.ts';
import { constantText, properties, text, wholeNumber } from './literals.ts';
import { anyWord, name, nameList } from './names.ts';

export const descending = withDefault(oneOf({ ASC: false, DESC: true }), false);

export const serdeProperties = optional(after('WITH SERDEPROPERTIES', properties)).map(
  (found): PropertyList => found ?? new Map(),
);

export const rowFormat: Production<RowFormatNode> = rule('table row format specification', () =>
  sequence(
    'ROW FORMAT',
    choice(
      node('serde', 'SERDE', { serde: text, properties: serdeProperties }),
      node('delimited', 'DELIMITED', {
        fields: clause('FIELDS TERMINATED BY', text),
        escape: clause('ESCAPED BY', text),
        collectionItems: clause('COLLECTION ITEMS TERMINATED BY', text),
        mapKeys: clause('MAP KEYS TERMINATED BY', text),
        lines: clause('LINES TERMINATED BY', text),
        nullText: clause('NULL DEFINED AS', text),
      }),
    ),
  ),
);

/** What follows STORED AS or SET FILEFORMAT. */
export const formatName: Production<FileFormatNode> = rule('file format specification', () =>
  choice(
    node('classes', 'INPUTFORMAT', { inputFormat: text }, 'OUTPUTFORMAT', {
      outputFormat: text,
      serde: clause('SERDE', text),
    }).when((parser) => parser.sees(2, StringLiteral)),
    node('named', { name: anyWord }),
  ),
);

export const fileFormat: Production<FileFormatNode> = rule('table file format specification', () =>
  after(
    'STORED',
    choice(after('AS', formatName), node('handler', 'BY', { handler: text, properties: serdeProperties })),
  ),
);

export const buckets: Production<BucketsNode> = rule('table buckets specification', () =>
  sequence(
    'CLUSTERED BY',
    {
      columns: nameList,
      sortedBy: withDefault(
        after('SORTED BY', parenthesized(list(sequence({ column: name, descending })))),
        [],
      ),
    },
    'INTO',
    { count: wholeNumber },
    'BUCKETS',
  ),
);

export const skew: Production<SkewNode> = rule('table skewed specification', () => {
  const key = choice(
    parenthesized(list(constantText)),
    constantText.map((value) => [value]),
  );
  return sequence('SKEWED BY', { columns: nameList }, 'ON', {
    values: parenthesized(list(key)),
    asDirectories: flag('STORED AS DIRECTORIES'),
  });
});

function partitionWith(
  operator: Production<PartitionSpec['entries'][number]['operator']>,
): Production<PartitionSpec> {
  const entry = sequence({ column: name }, optional(sequence({ operator, value: constantText })));
  return sequence('PARTITION', {
    entries: parenthesized(list(entry.map((found) => ({ operator: '=' as const, ...found })))),
  });
}

const EQUALS = { '=': '=', '==': '=' } as const;

export const partition = rule('partition specification', () => partitionWith(oneOf(EQUALS)));

export const partitionRange = rule('drop partition specification', () =>
  partitionWith(oneOf({ ...EQUALS, '<>': '<>', '!=': '<>', '<': '<', '<=': '<=', '>': '>', '>=': '>=' })),
);

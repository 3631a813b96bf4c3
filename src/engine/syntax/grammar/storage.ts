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
import type { ExpressionNode } from '../tree/query.ts';
import type { PropertyList, RowFormatNode } from '../tree/row-format.ts';
import type { BucketsNode, FileFormatNode, PartitionEntry, PartitionSpec, SkewNode } from '../tree/table.ts';
import {
  constantText,
  datedString,
  literal,
  numberLiteral,
  properties,
  text,
  wholeNumber,
} from './literals.ts';
import { anyWord, name, nameList } from './names.ts';
import { callOf } from './precedence.ts';

export const descending = withDefault(oneOf({ ASC: false, DESC: true }), false);

export const nullsOrder = clause('NULLS', oneOf({ FIRST: 'first', LAST: 'last' }));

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
        after(
          'SORTED BY',
          parenthesized(
            list(
              sequence(
                { column: name, descending },
                nullsOrder.map(() => undefined),
              ),
            ),
          ),
        ),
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

const partitionValue: Production<ExpressionNode> = rule('partition value', () =>
  choice(
    sequence({ minus: sequence('-'), number: numberLiteral }).map(({ minus, number, span }) =>
      callOf({ name: '-', span: minus.span }, [number], span),
    ),
    literal,
    datedString,
  ),
);

function partitionWith(entry: Production<PartitionEntry>): Production<PartitionSpec> {
  return sequence('PARTITION', { entries: parenthesized(list(entry)) });
}

const EQUALS = { '=': '=', '==': '=' } as const;

export const partition = rule('partition specification', () =>
  partitionWith(
    sequence({ column: name, value: clause(oneOf(EQUALS), partitionValue) }).map((found) => ({
      ...found,
      operator: '=',
    })),
  ),
);

/** Each column needs its value here: a bare one would fit every partition. */
export const partitionRange = rule('drop partition specification', () =>
  partitionWith(
    sequence({
      column: name,
      operator: oneOf({ ...EQUALS, '<>': '<>', '!=': '<>', '<': '<', '<=': '<=', '>': '>', '>=': '>=' }),
      value: partitionValue,
    }),
  ),
);

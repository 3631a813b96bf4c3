import type { Cells, ReduceCall, ShufflePicture } from '../../../engine/explanations.ts';
import { countOf, formatCount } from '../../../ui/format.ts';

/** Rows that belong together. Each has the colour of its key. */
export interface RowGroup {
  readonly heading?: string;
  readonly rows: readonly { readonly cells: Cells; readonly colour: number }[];
  readonly remark?: string;
}

export interface PhaseTable {
  readonly caption?: string;
  readonly headings: readonly string[];
  readonly keyCount: number;
  readonly groups: readonly RowGroup[];
}

export interface Phase {
  readonly name: string;
  readonly story: string;
  readonly tables: readonly PhaseTable[];
}

const JOIN_STORY = [
  'Rows of both tables go out under the join key.',
  'Rows with one key meet, whatever their table.',
];
const DEAL_STORY = ['Each row is dealt to a reducer.', 'A reducer gets only its share of the rows.'];

/** What map, shuffle and reduce each do. */
const STORIES: Record<ShufflePicture['kind'], readonly string[]> = {
  'GROUP BY': [
    'Each row goes out under its key.',
    'Rows with one key meet at one reducer.',
    'Each group becomes one row.',
  ],
  JOIN: [...JOIN_STORY, 'Each pair that matches makes a row.'],
  'LEFT JOIN': [...JOIN_STORY, 'Each pair that matches makes a row, and so does a left row with no match.'],
  'RIGHT JOIN': [...JOIN_STORY, 'Each pair that matches makes a row, and so does a right row with no match.'],
  'FULL JOIN': [...JOIN_STORY, 'Each pair that matches makes a row, and so does any row with no match.'],
  'SORT BY': [...DEAL_STORY, 'Each sorts its own share, and no other.'],
  'DISTRIBUTE BY': [...DEAL_STORY, 'Each passes its share on, unsorted.'],
};

function inputTable({ inputs, sent, calls }: ShufflePicture, input: number): PhaseTable {
  const { name, keyColumns, columns } = inputs[input]!;
  const rows = sent.flatMap((row, at) =>
    row.input === input
      ? {
          cells: [...row.key, ...row.cells],
          colour: calls.findIndex(({ received }) => received.includes(at)),
        }
      : [],
  );
  return {
    caption: name,
    headings: [...keyColumns, ...columns],
    keyCount: keyColumns.length,
    groups: [{ rows }],
  };
}

function unshownRows({ inputs }: ShufflePicture, { unshown = [] }: ReduceCall): string | undefined {
  const counts = unshown.flatMap((count, input) =>
    count > 0 ? `${formatCount(count)} more${inputs.length > 1 ? ` of ${inputs[input]!.name}` : ''}` : [],
  );
  return counts.length > 0 ? `and ${counts.join(', ')}` : undefined;
}

/** A group of rows for each call, reducer by reducer. */
function byCall(
  { calls, reducers }: ShufflePicture,
  describe: (call: ReduceCall) => [rows: readonly Cells[], remark?: string],
): RowGroup[] {
  return calls
    .toSorted((a, b) => a.reducer - b.reducer)
    .map((call, at, sorted) => {
      const [rows, remark] = describe(call);
      const isFirst = reducers > 1 && call.reducer !== sorted[at - 1]?.reducer;
      return {
        heading: isFirst ? `Reducer ${call.reducer + 1} of ${reducers}` : undefined,
        rows: rows.map((cells) => ({ cells, colour: calls.indexOf(call) })),
        remark,
      };
    });
}

function shuffleTable(picture: ShufflePicture): PhaseTable {
  const { inputs, sent } = picture;
  const { keyColumns, columns } = inputs[0]!;
  const isJoin = inputs.length > 1;
  const cellsAt = (at: number): Cells => {
    const { key, input, cells } = sent[at]!;
    return [
      ...key,
      ...(isJoin ? [inputs[input]!.name, cells.map((cell) => cell ?? 'NULL').join(', ')] : cells),
    ];
  };
  return {
    headings: [...keyColumns, ...(isJoin ? ['table', 'columns'] : columns)],
    keyCount: keyColumns.length,
    groups: byCall(picture, (call) => [call.received.map(cellsAt), unshownRows(picture, call)]),
  };
}

function outputTable(picture: ShufflePicture): PhaseTable {
  const { inputs, outputColumns, broadcast } = picture;
  const remarkOn = (call: ReduceCall): string | undefined => {
    if (call.output.length === 0)
      return `no match for ${picture.sent[call.received[0]!]!.key.map((cell) => cell ?? 'NULL').join(', ')}`;
    const unshown = broadcast === undefined ? undefined : unshownRows(picture, call);
    return unshown && `${unshown} with this key`;
  };
  return {
    headings: outputColumns,
    keyCount: inputs[0]!.keyColumns.length,
    groups: byCall(picture, (call) => [call.output, remarkOn(call)]),
  };
}

export function phasesOf(picture: ShufflePicture): Phase[] {
  const { kind, stage, inputs, broadcast } = picture;
  const [map, shuffle, reduce] = STORIES[kind] as [string, string, string];
  const made = { story: reduce, tables: [outputTable(picture)] };
  if (broadcast === undefined) {
    return [
      { name: 'Map', story: map, tables: inputs.map((_, input) => inputTable(picture, input)) },
      { name: 'Shuffle', story: shuffle, tables: [shuffleTable(picture)] },
      { name: 'Reduce', ...made },
    ];
  }
  return [
    {
      name: 'Broadcast',
      story: `Every task of ${stage} gets a copy of one table.`,
      tables: [inputTable(picture, broadcast)],
    },
    {
      name: 'Map',
      story: 'It looks up each row of the other in that copy.',
      tables: [inputTable(picture, 1 - broadcast)],
    },
    { name: 'Map join', ...made },
  ];
}

/** What came in and what went out, in words that follow the picture's title. */
export function summaryOf({
  kind,
  stage,
  inputs,
  outputRows,
  droppedEarly,
  isCutShort,
  broadcast,
}: ShufflePicture): string {
  const read = inputs.map(({ name, rows }) => `${countOf(rows, 'row')} from ${name}`).join(' and ');
  return [
    `in ${stage} turned ${read} into ${countOf(outputRows, 'row')}${isCutShort ? ' before the query had enough' : ''}.`,
    droppedEarly > 0 &&
      `Skep dropped ${countOf(droppedEarly, 'row')} on the way here, having found no match in a join.`,
    `These are a few of them${kind === 'GROUP BY' ? '; the totals are those of the whole groups' : ''}.`,
    kind === 'GROUP BY' && 'On a cluster, hive.map.aggr has each mapper add up its own rows first.',
    broadcast !== undefined &&
      'A map join shuffles nothing; SET hive.auto.convert.join=false for one that does.',
  ]
    .filter(Boolean)
    .join(' ');
}

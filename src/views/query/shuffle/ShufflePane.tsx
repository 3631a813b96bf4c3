import type { ReactNode } from 'react';
import type { ReduceCall, SentRow, ShufflePicture } from '../../../engine/explanations.ts';
import { countOf } from '../../../ui/format.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import styles from './shuffle.module.css';

type Cells = readonly (string | null)[];

const STORIES: Record<ShufflePicture['kind'], readonly [map: string, shuffle: string, reduce: string]> = {
  'GROUP BY': [
    'Each row goes out under its key.',
    'Rows with one key meet at one reducer.',
    'Each group becomes one row.',
  ],
  JOIN: [
    'Rows of both tables go out under the join key.',
    'Rows with one key meet, whatever their table.',
    'Each left row pairs with each right row.',
  ],
  'SORT BY': [
    'Each row is dealt to a reducer.',
    'A reducer gets only its share of the rows.',
    'Each sorts its own share, and no other.',
  ],
};

const SIDES = ['left', 'right'];

function Table({
  headings,
  keyCount,
  rows,
}: {
  readonly headings: readonly string[];
  readonly keyCount: number;
  readonly rows: readonly ReactNode[];
}): ReactNode {
  return (
    <table className={styles.table}>
      <thead>
        <tr>
          {headings.map((heading, at) => (
            <th key={at} scope="col" title={heading} data-key={at < keyCount || undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {rows}
    </table>
  );
}

function Row({ cells, colour }: { readonly cells: Cells; readonly colour: number }): ReactNode {
  return (
    <tr data-colour={colour % 4}>
      {cells.map((cell, at) => (
        <td key={at}>
          <GridCellText cell={cell} />
        </td>
      ))}
    </tr>
  );
}

function Picture({ picture }: { readonly picture: ShufflePicture }): ReactNode {
  const { kind, keyColumns, reducers, inputs, output, sent } = picture;
  const calls = picture.calls.toSorted((a, b) => a.reducer - b.reducer);
  const [mapStory, shuffleStory, reduceStory] = STORIES[kind];
  const isJoin = inputs.length > 1;
  const headings = [...keyColumns, ...(isJoin ? ['table', 'columns'] : inputs[0]!.columns)];
  const cellsOf = ({ key, input, cells }: SentRow): Cells =>
    isJoin ? [...key, SIDES[input]!, cells.map((cell) => cell ?? 'NULL').join(', ')] : [...key, ...cells];
  const sentRow = (at: number): ReactNode => (
    <Row
      key={at}
      cells={cellsOf(sent[at]!)}
      colour={calls.findIndex(({ received }) => received.includes(at))}
    />
  );
  const byCall = (width: number, rowsOf: (call: ReduceCall, at: number) => ReactNode): ReactNode[] =>
    calls.map((call, at) => (
      <tbody key={at}>
        {reducers > 1 && call.reducer !== calls[at - 1]?.reducer && (
          <tr>
            <th scope="rowgroup" colSpan={width}>
              Reducer {call.reducer + 1} of {reducers}
            </th>
          </tr>
        )}
        {rowsOf(call, at)}
      </tbody>
    ));
  const phases = [
    {
      name: 'Map',
      story: mapStory,
      headings,
      rows: [<tbody key="all">{sent.map((_, at) => sentRow(at))}</tbody>],
    },
    {
      name: 'Shuffle',
      story: shuffleStory,
      headings,
      rows: byCall(headings.length, ({ received }) => received.map(sentRow)),
    },
    {
      name: 'Reduce',
      story: reduceStory,
      headings: output.columns,
      rows: byCall(output.columns.length, (call, colour) =>
        call.output.map((cells, at) => <Row key={at} cells={cells} colour={colour} />),
      ),
    },
  ];
  const title = `${kind} ${keyColumns.join(', ')}`;
  const read = inputs.map(({ rows }) => countOf(rows, 'row')).join(' and ');
  return (
    <section className={styles.picture} aria-label={title}>
      <p>
        <code>{title}</code> turned {read} into {countOf(output.rows, 'row')}. These are a few of them
        {kind === 'GROUP BY' ? '; the totals are those of the whole groups.' : '.'}
      </p>
      <ol className={styles.phases}>
        {phases.map(({ name, story, ...table }) => (
          <li key={name} aria-label={name}>
            <p>
              <strong>{name}</strong> {story}
            </p>
            <Table {...table} keyCount={keyColumns.length} />
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Rows of the last run, followed through map, shuffle and reduce. */
export default function ShufflePane({
  pictures,
}: {
  readonly pictures: readonly ShufflePicture[];
}): ReactNode {
  return (
    <div className={styles.pane} role="group" aria-label="Map, shuffle and reduce" tabIndex={0}>
      {pictures.map((picture, at) => (
        <Picture key={at} picture={picture} />
      ))}
    </div>
  );
}

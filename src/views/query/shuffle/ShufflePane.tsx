import type { ReactNode } from 'react';
import type { ShufflePicture } from '../../../engine/explanations.ts';
import { GridCellText } from '../../../ui/grid/GridCellText.tsx';
import { type PhaseTable, phasesOf, type RowGroup, summaryOf } from './phases.ts';
import styles from './shuffle.module.css';

function Rows({ heading, rows, remark, width }: RowGroup & { readonly width: number }): ReactNode {
  return (
    <tbody>
      {heading && (
        <tr>
          <th scope="rowgroup" colSpan={width}>
            {heading}
          </th>
        </tr>
      )}
      {rows.map(({ cells, colour }, row) => (
        <tr key={row} data-colour={colour % 4}>
          {cells.map((cell, at) => (
            <td key={at} title={cell ?? undefined}>
              <GridCellText cell={cell} />
            </td>
          ))}
        </tr>
      ))}
      {remark && (
        <tr>
          <td colSpan={width} className={styles.remark}>
            {remark}
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Table({ caption, headings, keyCount, groups }: PhaseTable): ReactNode {
  return (
    <table className={styles.table}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {headings.map((heading, at) => (
            <th key={at} scope="col" title={heading} data-key={at < keyCount || undefined}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {groups.map((group, at) => (
        <Rows key={at} {...group} width={headings.length} />
      ))}
    </table>
  );
}

function Picture({ picture }: { readonly picture: ShufflePicture }): ReactNode {
  return (
    <section className={styles.picture} aria-label={`${picture.stage}: ${picture.title}`}>
      <p>
        <code>{picture.title}</code> {summaryOf(picture)}
      </p>
      <ol className={styles.phases}>
        {phasesOf(picture).map(({ name, story, tables }) => (
          <li key={name} aria-label={name}>
            <p>
              <strong>{name}</strong> {story}
            </p>
            {tables.map((table, at) => (
              <Table key={at} {...table} />
            ))}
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

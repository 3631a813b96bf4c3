import type { ReactNode } from 'react';
import styles from './Grid.module.css';
import type { GridCell } from './source.ts';

const SHOWN_CHARACTERS = 500;
const CONTROL_CHARACTER = /([\x00-\x1f])/;
const ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

const escape = (character: string): string =>
  ESCAPES.get(character) ?? `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;

/** A cell on one line. What is not text, such as NULL or a stray carriage return, does not look like text. */
export function GridCellText({ cell }: { readonly cell: GridCell | undefined }): ReactNode {
  if (cell === null) return <span className={styles.null}>NULL</span>;
  return cell
    ?.slice(0, SHOWN_CHARACTERS)
    .split(CONTROL_CHARACTER)
    .map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        <span key={index} className={styles.control}>
          {escape(piece)}
        </span>
      ),
    );
}

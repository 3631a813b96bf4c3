import { columnResizingFeature, columnSizingFeature, tableFeatures, useTable } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useLayoutEffect, useMemo } from 'react';
import type { GridColumn } from './source.ts';
import type { Tile } from './tile-cache.ts';

const features = tableFeatures({ columnSizingFeature, columnResizingFeature });
/** The table models the columns alone: it would keep an object for every cell of the rows it was given. */
const NO_ROWS: object[] = [];

const NARROWEST = 48;
/** A column is fitted to at most this, or to an equal share of the grid if that is more. */
const WIDEST_FIT = 440;
/** Cells are set in a fixed-width font, so that their width is known from their length. */
const CHARACTER_WIDTH = 7.25;
const PADDING = 22;

export interface QueryColumn {
  readonly index: number;
  readonly width: number;
  readonly startResizing: (event: unknown) => void;
}

interface ColumnWindow {
  readonly visible: readonly QueryColumn[];
  /** The width of the columns that are out of sight on the left. */
  readonly lead: number;
  readonly totalWidth: number;
  readonly reveal: (column: number) => void;
  readonly widen: (column: number, pixels: number) => void;
  /** Sizes the tile's columns to its cells, unless they have been sized already. */
  readonly fit: (tile: Tile) => void;
}

const widthFor = (characters: number, widest = WIDEST_FIT): number =>
  Math.min(widest, Math.ceil(characters * CHARACTER_WIDTH) + PADDING);

const headingWidth = ({ name, type }: GridColumn): number =>
  widthFor(name.length + Math.min(type.length, 16) * 0.8 + 3);

/** The columns in sight and their widths. `gutter` is the width of the row numbers, which cover the left edge. */
export function useColumnWindow(
  scroller: RefObject<HTMLElement | null>,
  columns: readonly GridColumn[],
  gutter: number,
): ColumnWindow {
  const definitions = useMemo(
    () =>
      columns.map((column, index) => ({ id: String(index), size: headingWidth(column), minSize: NARROWEST })),
    [columns],
  );
  const table = useTable({ features, columns: definitions, data: NO_ROWS, columnResizeMode: 'onChange' });
  const headers = table.getLeafHeaders();
  // oxlint-disable-next-line react/incompatible-library -- the build does not use React Compiler
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => headers[index]!.getSize(),
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 2,
  });
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, table.state.columnSizing]);

  const items = virtualizer.getVirtualItems();
  return {
    visible: items.map(({ index, size }) => ({
      index,
      width: size,
      startResizing: headers[index]!.getResizeHandler(),
    })),
    lead: (items[0]?.start ?? gutter) - gutter,
    totalWidth: virtualizer.getTotalSize(),
    reveal: (column) => virtualizer.scrollToIndex(column),
    widen(column, pixels) {
      const width = Math.max(NARROWEST, headers[column]!.getSize() + pixels);
      table.setColumnSizing((sizes) => ({ ...sizes, [column]: width }));
    },
    fit({ range, rows }) {
      const share = Math.floor(((scroller.current?.clientWidth ?? 0) - gutter) / columns.length);
      const widest = Math.max(WIDEST_FIT, share);
      const fitted = columns.slice(range.columnStart, range.columnEnd).map((column, offset) => {
        const longest = Math.max(...rows.map((row) => (row[offset] ?? 'NULL ').length));
        return [range.columnStart + offset, Math.max(headingWidth(column), widthFor(longest, widest))];
      });
      table.setColumnSizing((sizes) => ({ ...Object.fromEntries(fitted), ...sizes }));
    },
  };
}

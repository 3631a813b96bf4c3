export type GridCell = string | null;

export interface GridColumn {
  readonly name: string;
  /** Shown beside the name. */
  readonly type: string;
  readonly isNumeric: boolean;
  readonly isTotal?: boolean;
}

/** A rectangle of cells; the ends are exclusive. */
export interface GridRange {
  readonly rowStart: number;
  readonly rowEnd: number;
  readonly columnStart: number;
  readonly columnEnd: number;
}

/** What a grid shows. The rows stay wherever they are; the grid asks for those in sight. */
export interface GridSource {
  readonly columns: readonly GridColumn[];
  readonly rowCount: number;
  /** Labels for the rows at which a new section starts. */
  readonly sections?: ReadonlyMap<number, string>;
  /** Asked only of rows that have been read. */
  isTotalRow?(row: number): boolean;
  read(range: GridRange): Promise<readonly (readonly GridCell[])[]>;
}

import * as v from 'valibot';
import { CHART_KINDS, SUMMARIES } from './notebook.ts';

const COLUMN = v.union([v.string(), v.pipe(v.number(), v.safeInteger(), v.minValue(0))]);

export const CELL_CHART = v.object({
  kind: v.picklist(CHART_KINDS),
  x: COLUMN,
  y: v.optional(COLUMN),
  series: v.optional(COLUMN),
  summary: v.picklist(SUMMARIES),
});

/** The cells of a notebook on its shelf. */
export const STORED_CELLS = v.array(
  v.object({
    id: v.string(),
    kind: v.picklist(['text', 'query']),
    text: v.string(),
    chart: v.optional(CELL_CHART),
  }),
);

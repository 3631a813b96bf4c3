/** The parts of a chart that Plot has no mark for, or would draw outside the SVG. */

import type { ChartData } from '../../../connection/results.ts';
import { formatFigure, widthOf, wrapped } from './labels.ts';
import type { Look } from './look.ts';

export const LINE_HEIGHT = 18;
const SWATCH_WIDTH = 16;
const TABLE_WIDTH = 380;

const PERCENT = new Intl.NumberFormat('en-US', { style: 'percent', minimumFractionDigits: 1 });

/** Shapes that are drawn from the top of the chart down to `height`. */
interface Part {
  readonly shapes: readonly SVGElement[];
  readonly height: number;
}

export function shape(
  name: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

function legendEntry(lines: readonly string[], series: number, x: number, y: number, look: Look): SVGElement {
  return shape(
    'g',
    { transform: `translate(${x},${y})`, fill: look.text, 'text-anchor': 'start' },
    shape('rect', { y: -9, width: 10, height: 10, rx: 2, fill: look.series[series]! }),
    ...lines.map((line, at) => shape('text', { x: SWATCH_WIDTH, y: at * LINE_HEIGHT }, line)),
  );
}

/** The names of the series, side by side in as many rows as they need. */
export function legend(series: readonly string[], width: number, look: Look): Part {
  let [x, top, height] = [0, 0, 0];
  const shapes = series.map((name, at) => {
    const lines = wrapped(name, width - SWATCH_WIDTH);
    const needed = SWATCH_WIDTH + widthOf(lines);
    if (x > 0 && x + needed > width) [x, top] = [0, height];
    const entry = legendEntry(lines, at, x, top + 12, look);
    x += needed + 12;
    height = Math.max(height, top + lines.length * LINE_HEIGHT);
    return entry;
  });
  return { shapes, height };
}

function ring({ points }: ChartData, total: number, radius: number, look: Look): SVGElement[] {
  const around = (share: number): string =>
    `${radius * Math.sin(2 * Math.PI * share)},${-radius * Math.cos(2 * Math.PI * share)}`;
  let passed = 0;
  const slices = points.map(({ label, y }, at) => {
    const [start, end] = [passed / total, (passed += y) / total];
    // In two halves, since one arc cannot be a whole circle.
    const arcs = [(start + end) / 2, end].map((share) => `A${radius},${radius} 0 0 1 ${around(share)}`);
    const d = `M0,0L${around(start)}${arcs.join('')}Z`;
    const title = shape('title', {}, `${label}: ${formatFigure(y)}`);
    return shape('path', { class: 'datum', d, fill: look.series[at]!, stroke: look.background }, title);
  });
  return [...slices, shape('circle', { r: radius * 0.55, fill: look.background })];
}

function sliceTable({ points }: ChartData, title: string, total: number, width: number, look: Look): Part {
  const labelWidth = width - SWATCH_WIDTH - widthOf(points.map(({ y }) => formatFigure(y))) - 64;
  let height = LINE_HEIGHT + 4;
  const rows = points.flatMap(({ label, y }, at) => {
    const [lines, baseline] = [wrapped(label, labelWidth), height + 12];
    height += lines.length * LINE_HEIGHT;
    const cell = (x: number, fill: string, text: string): SVGElement =>
      shape('text', { x, y: baseline, fill, 'text-anchor': 'end' }, text);
    return [
      legendEntry(lines, at, 0, baseline, look),
      cell(width - 56, look.text, formatFigure(y)),
      cell(width, look.muted, PERCENT.format(y / total)),
    ];
  });
  return {
    shapes: [shape('text', { y: 12, fill: look.muted, 'text-anchor': 'start' }, title), ...rows],
    height,
  };
}

export function placed(shapes: readonly SVGElement[], x: number, y: number): SVGElement {
  return shape('g', { transform: `translate(${x},${y})` }, ...shapes);
}

/** A ring of slices, with a table of their figures beside it, or below it in a narrow chart. */
export function pie(data: ChartData, title: string, width: number, height: number, look: Look): Part {
  const total = data.points.reduce((sum, { y }) => sum + y, 0);
  const table = sliceTable(data, title, total, Math.min(TABLE_WIDTH, width), look);
  const radius = Math.min(height / 2 - 12, (width - TABLE_WIDTH) / 2 - 32);
  if (radius < 60) {
    return {
      shapes: [placed(ring(data, total, 72, look), width / 2, 80), placed(table.shapes, 0, 164)],
      height: 164 + table.height,
    };
  }
  const left = (width - 2 * radius - TABLE_WIDTH - 40) / 2;
  return {
    shapes: [
      placed(ring(data, total, radius, look), left + radius, height / 2),
      placed(table.shapes, left + 2 * radius + 40, Math.max(0, (height - table.height) / 2)),
    ],
    height: Math.max(height, table.height),
  };
}

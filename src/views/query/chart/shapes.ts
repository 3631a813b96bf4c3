/** The parts of a chart that Plot has no mark for, or would draw outside the SVG. */

import type { ChartData } from '../../../connection/results.ts';
import type { Look } from './look.ts';

/** Enough to lay out short labels at the chart's font size. */
export const CHARACTER_WIDTH = 6.4;
export const LINE_HEIGHT = 18;

const FIGURE = new Intl.NumberFormat('en-US', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});
const PERCENT = new Intl.NumberFormat('en-US', { style: 'percent', minimumFractionDigits: 1 });

export const formatFigure = (value: number): string => FIGURE.format(value);

export function shortened(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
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

function legendEntry(label: string, colour: string, x: number, y: number, look: Look): SVGElement {
  return shape(
    'g',
    { transform: `translate(${x},${y})` },
    shape('rect', { y: -9, width: 10, height: 10, rx: 2, fill: colour }),
    shape('text', { x: 16, fill: look.text, 'text-anchor': 'start' }, label),
  );
}

export function legendWidth(series: readonly string[]): number {
  return Math.max(0, ...series.map((name) => shortened(name, 22).length * CHARACTER_WIDTH + 36));
}

export function legend(series: readonly string[], x: number, y: number, look: Look): SVGElement[] {
  return series.map((name, at) =>
    legendEntry(shortened(name, 22), look.series[at]!, x, y + at * LINE_HEIGHT, look),
  );
}

/** A ring of slices, with a table of their figures beside it. */
export function pie(
  { points }: ChartData,
  title: string,
  width: number,
  height: number,
  look: Look,
): SVGElement[] {
  const TABLE_WIDTH = 340;
  const total = points.reduce((sum, { y }) => sum + y, 0);
  const radius = Math.max(20, Math.min(height / 2 - 12, (width - TABLE_WIDTH) / 2 - 32));
  const left = Math.max(8, (width - 2 * radius - TABLE_WIDTH - 40) / 2);
  const [centre, table] = [`${left + radius},${height / 2}`, left + 2 * radius + 40];
  const top = height / 2 - (points.length * LINE_HEIGHT) / 2;
  const around = (share: number): string =>
    `${radius * Math.sin(2 * Math.PI * share)},${-radius * Math.cos(2 * Math.PI * share)}`;
  let passed = 0;
  const slices = points.flatMap(({ label, y }, at) => {
    const [start, end] = [passed / total, (passed += y) / total];
    // In two halves, since one arc cannot be a whole circle.
    const arcs = [(start + end) / 2, end]
      .map((share) => `A${radius},${radius} 0 0 1 ${around(share)}`)
      .join('');
    const line = top + (at + 1) * LINE_HEIGHT + 4;
    const cell = (x: number, fill: string, text: string): SVGElement =>
      shape('text', { x, y: line, fill, 'text-anchor': 'end' }, text);
    return [
      shape(
        'path',
        {
          class: 'datum',
          d: `M0,0L${around(start)}${arcs}Z`,
          transform: `translate(${centre})`,
          fill: look.series[at]!,
          stroke: look.background,
        },
        shape('title', {}, `${label}: ${formatFigure(y)}`),
      ),
      legendEntry(shortened(label, 26), look.series[at]!, table, line, look),
      cell(table + TABLE_WIDTH - 56, look.text, formatFigure(y)),
      cell(table + TABLE_WIDTH, look.muted, PERCENT.format(y / total)),
    ];
  });
  return [
    ...slices,
    shape('circle', { r: radius * 0.55, transform: `translate(${centre})`, fill: look.background }),
    shape('text', { x: table, y: top, fill: look.muted, 'text-anchor': 'start' }, title),
  ];
}

import * as Plot from '@observablehq/plot';
import type { ChartData, ChartKind, ChartPoint } from '../../../connection/results.ts';
import { isMeasurable, isTime } from '../../../connection/results/numbers.ts';
import { type Field, isIntegral } from '../../../engine/values.ts';
import type { Look } from './look.ts';
import { CHARACTER_WIDTH, formatFigure, legend, legendWidth, pie, shortened } from './shapes.ts';

export interface Chart {
  readonly kind: ChartKind;
  readonly x: Field;
  readonly data: ChartData;
}

interface Drawing extends Chart {
  readonly look: Look;
  /** The width between the margins. */
  readonly room: number;
  /** What the marks of every kind have in common. */
  readonly common: { readonly className: string; readonly title: (point: ChartPoint) => string };
  readonly colour: (point: ChartPoint) => string;
}

const MARGIN = { marginTop: 28, marginLeft: 56, marginBottom: 40 };
const LONGEST_LABEL = 16;
const LABEL_HEIGHT = 11;
const WIDEST_BAR = 72;
const MOST_MARKED_POINTS = 60;
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });

/** One axis has one notation: 9K beside 10K, and not 9000. */
function tick(value: number, largest = value): string {
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15)) return value.toExponential();
  return Math.abs(largest) < 1e4 ? String(value) : COMPACT.format(value);
}

function labelsOf({ points }: ChartData): Map<number, string> {
  return new Map(points.map(({ x, label }) => [x, shortened(label, LONGEST_LABEL)]));
}

function widestOf(labels: Map<number, string>): number {
  return Math.max(...[...labels.values()].map(({ length }) => length)) * CHARACTER_WIDTH;
}

/** Whole numbers, such as years, get no ticks between them. */
function alongX({ x, data, room }: Drawing): Plot.ScaleOptions {
  if (isTime(x.type)) return { type: 'utc' };
  if (isMeasurable(x.type))
    return {
      type: 'linear',
      tickFormat: (value: number) => (isIntegral(x.type) && value % 1 ? '' : tick(value)),
    };
  const labels = labelsOf(data);
  const widest = widestOf(labels) + 16;
  const step = Math.ceil((labels.size * widest) / room);
  return {
    type: 'linear',
    ticks: [...labels.keys()].filter((_, at) => at % step === 0),
    tickFormat: (at: number) => labels.get(at),
  };
}

/** Each category has one unit of the axis, in which its series stand side by side. */
function bars({ data, room, common, colour }: Drawing): Plot.PlotOptions {
  const labels = labelsOf(data);
  const slots = Math.max(...labels.keys()) + 1;
  const widest = widestOf(labels);
  const slant = widest + 6 < room / slots ? 0 : room / slots > 18 ? 45 : 90;
  const step = Math.ceil((slots * LABEL_HEIGHT) / Math.max(room, 1));
  const seriesCount = data.series.length || 1;
  const width = Math.min(0.8 / seriesCount, (WIDEST_BAR * slots) / room);
  const start = ({ x, series }: ChartPoint): number => x + (series - seriesCount / 2) * width;
  return {
    marginBottom: Math.max(MARGIN.marginBottom, widest * Math.sin((slant * Math.PI) / 180) + 26),
    x: {
      domain: [-0.5, slots - 0.5],
      ticks: [...labels.keys()].filter((_, at) => at % step === 0),
      tickRotate: -slant,
      tickFormat: (at: number) => labels.get(at),
    },
    marks: [
      Plot.rectY(data.points, {
        ...common,
        x1: start,
        x2: (point: ChartPoint) => start(point) + width,
        y: 'y',
        fill: colour,
        tip: 'x',
      }),
    ],
  };
}

function line(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour } = drawing;
  const { points } = data;
  const place = { x: 'x', y: 'y', z: 'series' };
  const isSparse = points.length <= MOST_MARKED_POINTS * (data.series.length || 1);
  return {
    x: { ...alongX(drawing), inset: 8 },
    marks: [
      Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', z: 'series', fill: colour, fillOpacity: 0.2 }),
      Plot.line(points, { ...place, className: common.className, stroke: colour, strokeWidth: 1.75 }),
      isSparse ? Plot.dot(points, { ...place, fill: colour, r: 2.5 }) : null,
      Plot.tip(points, Plot.pointer({ ...place, title: common.title })),
    ],
  };
}

function scatter(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour } = drawing;
  const isCrowded = data.points.length > 500;
  return {
    x: { ...alongX(drawing), inset: 8 },
    marks: [
      Plot.dot(data.points, {
        ...common,
        x: 'x',
        y: 'y',
        fill: colour,
        r: isCrowded ? 2 : 3.5,
        fillOpacity: isCrowded ? 0.5 : 0.85,
        tip: true,
      }),
    ],
  };
}

function histogram(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour } = drawing;
  return {
    x: alongX(drawing),
    marks: [
      Plot.rectY(data.points, {
        ...common,
        x1: 'x',
        x2: 'end',
        y: 'y',
        fill: colour,
        insetLeft: 1,
        tip: true,
      }),
    ],
  };
}

const OPTIONS = { bar: bars, line, scatter, histogram };

function plotOptions(chart: Chart, room: number, look: Look): Plot.PlotOptions {
  const { kind, x, data } = chart;
  if (kind === 'pie') return {};
  const title = ({ label, y, series }: ChartPoint): string =>
    [`${x.name}: ${shortened(label, 80)}`, data.series[series], `${data.measure}: ${formatFigure(y)}`]
      .filter(Boolean)
      .join('\n');
  const common = { className: 'datum', title };
  const options = OPTIONS[kind]({
    ...chart,
    look,
    room,
    common,
    colour: ({ series }) => look.series[series]!,
  });
  const across = {
    label: x.name,
    labelAnchor: 'center',
    labelArrow: false,
    tickSize: 0,
    tickPadding: 6,
  } as const;
  const startsAtZero = kind === 'bar' || kind === 'histogram';
  const largest = Math.max(...data.points.map(({ y }) => Math.abs(y)));
  const isWhole = data.points.every(({ y }) => Number.isInteger(y));
  return {
    ...options,
    x: { ...across, ...options.x },
    y: {
      label: data.measure,
      labelArrow: false,
      tickSize: 0,
      nice: true,
      tickFormat: (value: number) => (isWhole && value % 1 ? '' : tick(value, largest)),
    },
    color: { type: 'identity' },
    marks: [
      Plot.gridY({ stroke: look.rule, strokeOpacity: 1 }),
      ...options.marks!,
      startsAtZero ? Plot.ruleY([0], { stroke: look.muted }) : null,
    ],
  };
}

/** The whole chart, legend included, as one SVG that needs nothing from the page. */
export function drawChart(chart: Chart, width: number, height: number, look: Look): SVGElement {
  const { kind, x, data } = chart;
  const title = kind === 'scatter' ? `${data.measure} against ${x.name}` : `${data.measure} by ${x.name}`;
  const marginRight = 24 + legendWidth(data.series);
  const svg = Plot.plot({
    width,
    height,
    ...MARGIN,
    marginRight,
    ...plotOptions(chart, width - MARGIN.marginLeft - marginRight, look),
    style: `color: ${look.muted}; font: 11px ${look.font}; --plot-background: ${look.background}`,
  }) as SVGElement;
  svg.append(
    ...(kind === 'pie'
      ? pie(data, title, width, height, look)
      : legend(data.series, width - marginRight + 20, MARGIN.marginTop + 8, look)),
  );
  // To a screen reader it is one picture, whose figures are in the grid.
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', `${kind} chart of ${title}`);
  return svg;
}

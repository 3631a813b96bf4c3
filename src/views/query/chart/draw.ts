import * as Plot from '@observablehq/plot';
import type { ChartData, ChartKind, ChartPoint } from '../../../connection/results.ts';
import { type Field, isDateOrTimestamp, isIntegral } from '../../../engine/values.ts';
import { formatFigure, formatTick, spacedOut, widthOf, wrapped } from './labels.ts';
import type { Look } from './look.ts';
import { legend, pie, placed } from './shapes.ts';

export interface Chart {
  readonly kind: ChartKind;
  readonly x: Field;
  readonly data: ChartData;
}

interface Drawing extends Chart {
  readonly look: Look;
  readonly height: number;
  /** The width between the margins. */
  readonly room: number;
  /** The axis of the measure, and the width of its figures. */
  readonly measure: Plot.ScaleOptions;
  readonly figureWidth: number;
  /** What the marks of every kind have in common. */
  readonly common: { readonly className: string; readonly title: (point: ChartPoint) => string };
  readonly colour: (point: ChartPoint) => string;
}

const MARGIN = { marginTop: 28, marginRight: 32, marginBottom: 40 };
const AXIS = { labelArrow: false, tickSize: 0, tickPadding: 6 } as const;
const LEAST_PLOT_HEIGHT = 160;
const LABEL_HEIGHT = 12;
const WIDEST_BAR = 72;
const WIDEST_TICK = 160;
const MOST_MARKED_POINTS = 60;

function labelsOf({ points }: ChartData, width: number): Map<number, string[]> {
  return new Map(points.map(({ x, label }) => [x, wrapped(label, width)]));
}

function mostLinesOf(labels: Map<number, string[]>): number {
  return Math.max(...[...labels.values()].map(({ length }) => length));
}

/** The measure runs up the chart, and the given axis across it. */
function upright(drawing: Drawing, across: Plot.PlotOptions, marks: Plot.Markish[]): Plot.PlotOptions {
  return {
    ...across,
    x: { ...AXIS, label: drawing.x.name, labelAnchor: 'center', ...across.x },
    y: drawing.measure,
    marks: [Plot.gridY({ stroke: drawing.look.rule, strokeOpacity: 1 }), ...marks],
  };
}

/** An axis whose ticks are the points' own labels, as many of them as fit. */
function labelled(labels: Map<number, string[]>, gap: number, scale: Plot.ScaleOptions): Plot.PlotOptions {
  const tickFormat = (at: number): string => labels.get(at)!.join('\n');
  return {
    marginBottom: MARGIN.marginBottom + (mostLinesOf(labels) - 1) * LABEL_HEIGHT,
    x: { type: 'linear', ticks: spacedOut(labels.keys(), gap), tickFormat, ...scale },
  };
}

/** Whole numbers, such as years, get no ticks between them. */
function alongX({ x, data, room }: Drawing, inset: number): Plot.PlotOptions {
  if (data.isLabelled) {
    const labels = labelsOf(data, WIDEST_TICK);
    const span = data.points.at(-1)!.x - data.points[0]!.x;
    return labelled(labels, ((widthOf([...labels.values()].flat()) + 16) * span) / room, { inset });
  }
  if (isDateOrTimestamp(x.type)) return { x: { type: 'utc', inset } };
  const tickSpacing = Math.max(80, 2 * widthOf(data.points.map((point) => formatTick(Math.round(point.x)))));
  const tickFormat = (value: number): string => (isIntegral(x.type) && value % 1 ? '' : formatTick(value, x));
  return { x: { type: 'linear', inset, tickSpacing, tickFormat } };
}

/** Each category has one unit of the axis, in which its series stand side by side. */
function bars(drawing: Drawing): Plot.PlotOptions {
  const { data, room, common, colour, look, figureWidth } = drawing;
  const slots = Math.max(...data.points.map(({ x }) => x)) + 1;
  const domain = [-0.5, slots - 0.5];
  const seriesCount = data.series.length || 1;
  const edges = (length: number): ((point: ChartPoint) => number)[] => {
    const width = Math.min(0.8 / seriesCount, (WIDEST_BAR * slots) / length);
    return [0, 1].map((side) => (point) => point.x + (point.series + side - seriesCount / 2) * width);
  };

  if (widthOf(data.points.map(({ label }) => label)) + 6 < room / slots) {
    const [x1, x2] = edges(room);
    return upright(drawing, labelled(labelsOf(data, room), 0, { domain }), [
      Plot.rectY(data.points, { ...common, x1, x2, y: 'y', fill: colour, tip: 'x' }),
      Plot.ruleY([0], { stroke: look.muted }),
    ]);
  }

  // Labels that do not fit under their bars stand beside them, and the chart grows as tall as they need.
  const labels = labelsOf(data, 0.45 * (room + figureWidth));
  const margins = MARGIN.marginTop + MARGIN.marginBottom;
  const slotHeight = Math.max(mostLinesOf(labels) * LABEL_HEIGHT + 2, seriesCount * 5);
  const height = Math.max(drawing.height, slots * slotHeight + margins);
  const [y1, y2] = edges(height - margins);
  return {
    height,
    marginLeft: widthOf([...labels.values()].flat()) + 12,
    x: { ...drawing.measure, axis: 'top', labelAnchor: 'center', tickSpacing: Math.max(80, 2 * figureWidth) },
    y: {
      ...AXIS,
      ...labelled(labels, 0, { domain, reverse: true }).x,
      label: drawing.x.name,
      labelAnchor: 'top',
    },
    marginTop: MARGIN.marginBottom,
    marginBottom: 8,
    marks: [
      Plot.gridX({ stroke: look.rule, strokeOpacity: 1 }),
      Plot.rectX(data.points, { ...common, y1, y2, x: 'y', fill: colour, tip: 'y' }),
      Plot.ruleX([0], { stroke: look.muted }),
    ],
  };
}

function line(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour } = drawing;
  const { points } = data;
  const place = { x: 'x', y: 'y', z: 'series' };
  const isSparse = points.length <= MOST_MARKED_POINTS * (data.series.length || 1);
  return upright(drawing, alongX(drawing, 8), [
    Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', z: 'series', fill: colour, fillOpacity: 0.2 }),
    Plot.line(points, { ...place, className: common.className, stroke: colour, strokeWidth: 1.75 }),
    isSparse ? Plot.dot(points, { ...place, fill: colour, r: 2.5 }) : null,
    Plot.tip(points, Plot.pointer({ ...place, title: common.title })),
  ]);
}

function scatter(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour } = drawing;
  const size = data.points.length > 500 ? { r: 2, fillOpacity: 0.5 } : { r: 3.5, fillOpacity: 0.85 };
  return upright(drawing, alongX(drawing, 8), [
    Plot.dot(data.points, { ...common, ...size, x: 'x', y: 'y', fill: colour, tip: true }),
  ]);
}

function histogram(drawing: Drawing): Plot.PlotOptions {
  const { data, common, colour, look } = drawing;
  return upright(drawing, alongX(drawing, 0), [
    Plot.rectY(data.points, { ...common, x1: 'x', x2: 'end', y: 'y', fill: colour, insetLeft: 1, tip: true }),
    Plot.ruleY([0], { stroke: look.muted }),
  ]);
}

const OPTIONS = { bar: bars, line, scatter, histogram };

function plotOptions(chart: Chart, width: number, height: number, look: Look): Plot.PlotOptions {
  const { kind, x, data } = chart;
  if (kind === 'pie') return {};
  const title = ({ label, y, series }: ChartPoint): string =>
    [
      `${x.name}: ${wrapped(label, width).join('\n')}`,
      data.series[series],
      `${data.measure}: ${formatFigure(y)}`,
    ]
      .filter(Boolean)
      .join('\n');
  const isWhole = data.points.every(({ y }) => Number.isInteger(y));
  const tickFormat = (value: number): string =>
    isWhole && value % 1 ? '' : formatTick(value, { name: data.measure });
  const figureWidth = Math.max(40, widthOf(data.points.map(({ y }) => `0${formatTick(Math.round(y))}`)));
  const marginLeft = figureWidth + 12;
  return {
    marginLeft,
    color: { type: 'identity' },
    ...OPTIONS[kind]({
      ...chart,
      look,
      height,
      room: width - marginLeft - MARGIN.marginRight,
      measure: { ...AXIS, label: data.measure, nice: true, tickFormat },
      figureWidth,
      common: { className: 'datum', title },
      colour: ({ series }) => look.series[series]!,
    }),
  };
}

/** The whole chart, legend included, as one SVG that needs nothing from the page. Labels may make it taller. */
export function drawChart(chart: Chart, width: number, height: number, look: Look): SVGElement {
  const { kind, x, data } = chart;
  const title = kind === 'scatter' ? `${data.measure} against ${x.name}` : `${data.measure} by ${x.name}`;
  const extra = kind === 'pie' ? pie(data, title, width, height, look) : legend(data.series, width, look);
  const left = kind === 'pie' ? 0 : Math.max(LEAST_PLOT_HEIGHT, height - extra.height);
  const options = { width, height: left, ...MARGIN, ...plotOptions(chart, width, left, look) };
  const svg = Plot.plot({
    ...options,
    style: `color: ${look.muted}; font: 11px ${look.font}; --plot-background: ${look.background}`,
  }) as SVGElement;
  // The picture grows upwards, to hold the legend or the pie.
  svg.setAttribute('height', String(options.height + extra.height));
  svg.setAttribute('viewBox', `0 ${-extra.height} ${width} ${options.height + extra.height}`);
  svg.append(placed(extra.shapes, 0, -extra.height));
  // To a screen reader it is one picture, whose figures are in the grid.
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', `${kind} chart of ${title}`);
  return svg;
}

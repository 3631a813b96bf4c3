import { type Chart, drawChart } from './draw.ts';
import { wrapped } from './labels.ts';
import type { Look } from './look.ts';
import { LINE_HEIGHT, shape } from './shapes.ts';

const [WIDTH, HEIGHT, PADDING] = [960, 540, 16];
const PNG_SCALE = 2;

/** What was sampled or left out is written below the chart, so that it travels with the picture. */
export function chartAsSvg(chart: Chart, look: Look): Blob {
  const { caveats } = chart.data;
  const lines = caveats.flatMap((caveat) => wrapped(caveat, WIDTH - 2 * PADDING));
  const around = 2 * PADDING + lines.length * LINE_HEIGHT;
  const drawn = drawChart(chart, WIDTH - 2 * PADDING, HEIGHT - around, look);
  const chartHeight = Number(drawn.getAttribute('height'));
  const height = Math.ceil(chartHeight + around);
  const footnotes = lines.map((text, at) =>
    shape(
      'text',
      {
        y: chartHeight + (at + 1) * LINE_HEIGHT,
        fill: look.muted,
        'font-size': 11,
        'font-family': look.font,
      },
      text,
    ),
  );
  const picture = shape(
    'svg',
    { width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` },
    shape('rect', { width: WIDTH, height, fill: look.background }),
    shape('g', { transform: `translate(${PADDING},${PADDING})` }, drawn, ...footnotes),
  );
  // A label may hold control characters, which XML cannot.
  const xml = new XMLSerializer()
    .serializeToString(picture)
    .replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, '\ufffd');
  return new Blob([xml], { type: 'image/svg+xml' });
}

export async function chartAsPng(chart: Chart, look: Look): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(chartAsSvg(chart, look)) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

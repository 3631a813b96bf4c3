import { type BrowserContext, expect } from '@playwright/test';
import { cellsOf, NotebookPage } from '../e2e/notebook.ts';
import { withBuiltSite } from './built-site.ts';
import { median, type Report, timed } from './page/measure.ts';

const CELLS = 200;
const TYPED = ' -- the drivers who logged the most miles in a week, and how many hours that took them';
const SCROLL_PIXELS_PER_FRAME = 100;

/** One in four is text, and one in ten has a chart. */
function cellAt(number: number) {
  if (number % 4 === 1)
    return `# Part ${number}\n\nThe *miles* of each week, for drivers past \`${number}\`.`;
  const text = `SELECT week, sum(miles) miles, count(*) n\nFROM sample_timesheet\nWHERE miles > ${number}\nGROUP BY week`;
  return number % 10 === 0
    ? ({ kind: 'query', text, chart: { kind: 'line', x: 'week', y: 'miles', summary: 'sum' } } as const)
    : text;
}

/** In the page: notes the time from each key to the end of the frame that shows it. */
function timeKeys(): number[] {
  const times: number[] = [];
  addEventListener(
    'keydown',
    ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))),
    { capture: true },
  );
  return times;
}

/** In the page: scrolls from top to bottom, and gives the length of each frame. */
async function timeFrames(list: Element, pixels: number): Promise<number[]> {
  const times: number[] = [];
  list.scrollTop = 0;
  let last = await new Promise<number>(requestAnimationFrame);
  while (list.scrollTop + list.clientHeight < list.scrollHeight - 1) {
    list.scrollTop += pixels;
    const now = await new Promise<number>(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

function spread(name: string, times: number[]) {
  return [
    { name: `${name}, median`, skep: median(times) },
    {
      name: `${name}, 95th percentile`,
      skep: times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)]!,
    },
  ];
}

/** Typing and scrolling in the real workbench, once every cell has its result. */
export function timeNotebook(browser: BrowserContext): Promise<Report[]> {
  return withBuiltSite(browser, async ({ page, grid }) => {
    const notebook = new NotebookPage(page);
    await page.getByRole('button', { name: 'Truck drivers' }).click();
    await expect(grid).toBeVisible({ timeout: 60_000 });
    await notebook.open(cellsOf(...Array.from({ length: CELLS }, (_, at) => cellAt(at + 1))));
    const run = await timed(() => notebook.runAll(CELLS));
    await notebook.select(CELLS / 2);
    for (const key of ['Enter', 'ControlOrMeta+End']) await page.keyboard.press(key);
    const keys = await page.evaluateHandle(timeKeys);
    await page.keyboard.type(TYPED, { delay: 80 });
    const lines = [
      ...spread('A key to its frame', await keys.jsonValue()),
      ...spread(
        'A frame while scrolling',
        await notebook.cell(1).locator('..').evaluate(timeFrames, SCROLL_PIXELS_PER_FRAME),
      ),
      { name: 'Run All', skep: run.milliseconds },
    ];
    return [{ title: `Notebook of ${CELLS} cells`, lines }];
  });
}

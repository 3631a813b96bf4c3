import type { Display } from './display.ts';
import type { Cells, RowPrinter } from './row-printer.ts';

/**
 * Beeline's table. It sizes the columns anew for each buffer of rows, but draws the header and the rules for
 * the first buffer only. A value that is too wide is not cut, and pushes the rest of its row along.
 */
export function tablePrinter(names: Cells, display: Display): RowPrinter<Cells> {
  const { showheader, headerinterval, maxcolumnwidth, truncatetable, maxwidth } = display;
  const bufferRows = display.incremental ? Math.max(display.incrementalbufferrows, 1) : Infinity;
  const buffer: Cells[] = [];
  let frame: { rule: string; header: string } | undefined;
  let printed = 0;

  const fit = (text: string): string => (truncatetable ? text.slice(0, Math.max(maxwidth - 4, 0)) : text);
  const line = (cells: Cells): string => `| ${fit(cells.join(' | '))} |\n`;

  function frameFor(widths: readonly number[]): { rule: string; header: string } {
    const rule = `+-${fit(widths.map((width) => '-'.repeat(width)).join('-+-'))}-+\n`;
    const header = line(names.map((name, column) => centered(name, widths[column]!))) + rule;
    return { rule, header: showheader ? header : '' };
  }

  function draw(rows: readonly Cells[]): string {
    const widths = names.map((name, column) => {
      const longest = rows.reduce((length, cells) => Math.max(length, cells[column]!.length), name.length);
      return Math.min(longest + 1, maxcolumnwidth);
    });
    let text = '';
    if (!frame) {
      frame = frameFor(widths);
      text = frame.rule + frame.header;
    }
    for (const cells of rows) {
      if (showheader && printed > 0 && printed % headerinterval === 0) text += frame.rule + frame.header;
      text += line(cells.map((cell, column) => cell.padEnd(widths[column]!)));
      printed++;
    }
    return text;
  }

  return {
    page(rows) {
      let text = '';
      for (const cells of rows) if (buffer.push(cells) === bufferRows) text += draw(buffer.splice(0));
      return text;
    },
    end: () => draw(buffer.splice(0)) + frame!.rule,
  };
}

function centered(text: string, width: number): string {
  return text.padStart((width + text.length) >> 1).padEnd(width);
}

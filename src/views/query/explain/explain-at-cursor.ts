import type { LocalConnection } from '../../../connection/connection.ts';
import { notify } from '../../../ui/notifications.ts';
import type { Desk } from '../desk.ts';
import { explainVisually } from '../output.ts';
import { statementAt } from '../spans.ts';

/** Explains the first statement of the selection, or else the one at the cursor. */
export async function explainAtCursor(
  connection: LocalConnection,
  { worksheet, editor }: Desk,
): Promise<void> {
  const { start, end } = editor.current?.selection() ?? { start: 0, end: 0 };
  const text = end > start ? worksheet.text.slice(start, end) : worksheet.text;
  const span = statementAt(text, end > start ? 0 : start);
  if (span) await explainVisually(connection, worksheet, text.slice(span.start, span.end));
  else
    notify({
      tone: 'note',
      title: 'There is nothing to explain',
      detail: 'Type or select a statement first.',
    });
}

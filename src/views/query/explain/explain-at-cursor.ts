import type { LocalConnection } from '../../../connection/connection.ts';
import { splitScript } from '../../../engine/language.ts';
import { notify } from '../../../ui/notifications.ts';
import type { PaneProps } from '../pane-props.ts';
import { explainVisually } from '../output.ts';
import { statementAt } from '../spans.ts';

const HAS_STAGES =
  /^(?:\(|(?:select|with|from|insert|update|delete|merge|explain)\b|create\b.*\bas[\s(]+(?:select|with)\b)/is;

/** The statement at the cursor; but from a SET or a CREATE, the query that it leads up to. */
function statementFor(script: string, cursor: number): string | undefined {
  const here = statementAt(script, cursor);
  const onward = splitScript(script).filter(({ start }) => here && start >= here.start);
  return (onward.find(({ text }) => HAS_STAGES.test(text)) ?? onward[0])?.text;
}

export async function explainAtCursor(
  connection: LocalConnection,
  { worksheet, editor }: PaneProps,
): Promise<void> {
  const { start, end } = editor.current?.selection() ?? { start: 0, end: 0 };
  const statement =
    end > start ? statementFor(worksheet.text.slice(start, end), 0) : statementFor(worksheet.text, start);
  if (statement) await explainVisually(connection, worksheet, statement);
  else
    notify({
      tone: 'note',
      title: 'There is nothing to explain',
      detail: 'Type or select a statement first.',
    });
}

import { useMemo } from 'react';
import { AssistantClient } from '../../../browser/assistant-client.ts';
import type { Assistance } from '../../../ui/editor/assistance.ts';
import { perConnection, useConnection } from '../../workbench/connection.ts';
import { assignmentsFor } from '../worksheets/variables.ts';
import type { Worksheet } from '../worksheets/worksheets.ts';

export const assistantOf = perConnection(
  (connection) =>
    new AssistantClient(connection, (directory) => connection.files.list(directory).catch(() => [])),
);

/** Help with a worksheet's HiveQL, which knows the values in its form of variables. */
export function useAssistance({ variables }: Worksheet): Assistance {
  const client = assistantOf(useConnection());
  return useMemo(() => {
    const scriptOf = (text: string): { text: string; prelude: string[] } => ({
      text,
      prelude: assignmentsFor({ text, variables }),
    });
    return {
      check: (text) => client.ask((assistant) => assistant.check(scriptOf(text))),
      complete: (text, offset) => client.ask((assistant) => assistant.complete(scriptOf(text), offset)),
      hover: (text, offset) => client.ask((assistant) => assistant.hover(scriptOf(text), offset)),
      signature: (text, offset) => client.ask((assistant) => assistant.signature(scriptOf(text), offset)),
      format: (text, span) => client.ask((assistant) => assistant.format(text, span)),
      subscribe: (listener) => client.subscribe(listener),
    };
  }, [client, variables]);
}

import { useMemo } from 'react';
import { AssistantClient } from '../../../browser/assistant-client.ts';
import type { Assistance } from '../../../ui/editor/assistance.ts';
import { perConnection, useConnection } from '../../workbench/connection.ts';
import { assignmentsFor } from '../worksheets/variables.ts';
import type { Worksheet } from '../worksheets/worksheets.ts';

export const assistantOf = perConnection(
  (connection) =>
    new AssistantClient(connection, async (directory) =>
      connection.cluster ? [] : connection.files.list(directory).catch(() => []),
    ),
);

/** Help with a worksheet's HiveQL, which knows the values in its form of variables. */
export function useAssistance({ variables }: Worksheet): Assistance {
  const connection = useConnection();
  const client = assistantOf(connection);
  return useMemo(() => {
    const scriptOf = (text: string): { text: string; prelude: string[] } => ({
      text,
      prelude: assignmentsFor({ text, variables }),
    });
    return {
      // A cluster has a dialect and functions of its own, so only it can say what is wrong.
      check: async (text) =>
        connection.cluster ? [] : client.ask((assistant) => assistant.check(scriptOf(text))),
      complete: (text, offset) => client.ask((assistant) => assistant.complete(scriptOf(text), offset)),
      hover: (text, offset) => client.ask((assistant) => assistant.hover(scriptOf(text), offset)),
      signature: (text, offset) => client.ask((assistant) => assistant.signature(scriptOf(text), offset)),
      format: (text, span) => client.ask((assistant) => assistant.format(text, span)),
      subscribe: (listener) => client.subscribe(listener),
    };
  }, [client, connection, variables]);
}

import { useMemo } from 'react';
import { AssistantClient } from '../../../browser/assistant-client.ts';
import { assignmentOf } from '../../../connection/scope.ts';
import { quoteName } from '../../../engine/language.ts';
import type { Assistance } from '../../../ui/editor/assistance.ts';
import { perConnection, useConnection } from '../../workbench/connection.ts';
import { variablesInForce } from '../worksheets/variables.ts';
import type { Worksheet } from '../worksheets/worksheets.ts';
import { useDatabase } from '../worksheets/use-database.ts';

export const assistantOf = perConnection(
  (connection) =>
    new AssistantClient(connection, async (directory) =>
      connection.cluster ? [] : connection.files.list(directory).catch(() => []),
    ),
);

/** Help with a worksheet's HiveQL, which knows its database and variables. */
export function useAssistance(worksheet: Worksheet): Assistance {
  const { variables } = worksheet;
  const database = useDatabase(worksheet);
  const connection = useConnection();
  const client = assistantOf(connection);
  return useMemo(() => {
    const scriptOf = (text: string): { text: string; prelude: string[] } => ({
      text,
      prelude: [`USE ${quoteName(database)}`, ...variablesInForce({ text, variables }).map(assignmentOf)],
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
  }, [client, connection, database, variables]);
}

import type { Scope } from '../../../connection/scope.ts';
import { perWorkspace, type WorkbenchConnection } from '../../workbench/connection.ts';
import { mainSessionOf } from '../../workbench/session.ts';
import type { WorksheetRequest } from '../../workbench/worksheet-requests.ts';
import { inThisTab } from './tab-host.ts';
import { variablesInForce } from './variables.ts';
import { openWorksheets, type Worksheet, withEvenLineEnds } from './worksheets.ts';

export const worksheetsOf = perWorkspace((connection) =>
  inThisTab<Worksheet>('worksheet', (host) => openWorksheets(connection, host)),
);

/** On the side that the user has chosen: this browser or the cluster. */
export function scopeOf(connection: WorkbenchConnection, worksheet: Worksheet): Scope {
  const { loginDatabase } = mainSessionOf(connection).summary.getState();
  const database = connection.cluster ? (worksheet.clusterDatabase ?? loginDatabase) : worksheet.database;
  return { database, variables: variablesInForce(worksheet) };
}

export function moveWorksheet(connection: WorkbenchConnection, id: string, database: string): void {
  worksheetsOf(connection).change(id, connection.cluster ? { clusterDatabase: database } : { database });
}

/** A new worksheet starts in the database in sight. One that already has all that is asked for is shown instead. */
export function openWorksheet(
  connection: WorkbenchConnection,
  { title, text: written, database, variables }: WorksheetRequest,
): Worksheet {
  const worksheets = worksheetsOf(connection);
  const text = withEvenLineEnds(written);
  const inSight = (side: WorkbenchConnection): string =>
    database ?? mainSessionOf(side).summary.getState().database;
  const twin = worksheets.state.getState().all.find((other) => {
    if (other.title !== title || other.text !== text) return false;
    const scope = scopeOf(connection, other);
    return (
      scope.database === (database ?? scope.database) &&
      JSON.stringify(scope.variables) === JSON.stringify(variables ?? scope.variables)
    );
  });
  return worksheets.open(
    twin ?? {
      ...(title === undefined ? {} : { title }),
      text,
      database: inSight(connection.cluster?.local ?? connection),
      clusterDatabase: connection.cluster && inSight(connection),
      variables: variables ?? [],
    },
  );
}

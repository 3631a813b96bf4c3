import { type DBSchema, deleteDB, type IDBPDatabase, openDB } from 'idb';
import type { LocalConnection } from '../../connection/connection.ts';
import type { LabBackup } from '../../connection/maintenance.ts';
import { LAB_FORMAT, type Lab } from '../../labs/formats/lab.ts';
import { readJson, writeJson } from '../../labs/formats/versioned-json.ts';
import { setUp } from '../../labs/set-up.ts';
import { type LabSummary, summaryOf } from '../../labs/summary.ts';
import { connectToWorkspace } from '../connect.ts';
import { databaseName } from '../database.ts';
import { UTC } from '../../engine/values.ts';

export interface StartedLab extends LabSummary {
  readonly passedSteps: number;
  readonly openedAt: number;
}

/** Both are by edition. A lab is in them only once its workspace has been set up. */
interface Schema extends DBSchema {
  files: { key: string; value: string };
  started: { key: string; value: StartedLab };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function library(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('skep-labs', 1, {
    upgrade(database) {
      database.createObjectStore('files');
      database.createObjectStore('started', { keyPath: 'edition' });
    },
  }));
}

function workspaceOf(edition: string): string {
  return `lab:${edition}`;
}

export function connectToLab(edition: string): LocalConnection {
  // A mark must not depend on where the student sits.
  return { ...connectToWorkspace(workspaceOf(edition), UTC), labEdition: edition };
}

/** The latest first. */
export async function listStartedLabs(): Promise<StartedLab[]> {
  return (await (await library()).getAll('started')).sort((a, b) => b.openedAt - a.openedAt);
}

export async function findStartedLab(edition: string): Promise<Lab | undefined> {
  const database = await library();
  const text = (await database.get('started', edition)) && (await database.get('files', edition));
  return text ? readJson(LAB_FORMAT, text) : undefined;
}

/** Gives the lab a workspace, unless it has one. Work in that one stays, under this build's steps. */
export async function startLab(lab: Lab, signal?: AbortSignal): Promise<void> {
  const summary = summaryOf(lab);
  const database = await library();
  const started = await database.get('started', summary.edition);
  if (!started) await setUpWorkspace(summary.edition, lab, signal);
  await database.put('files', writeJson(LAB_FORMAT, lab), summary.edition);
  await database.put('started', { ...summary, passedSteps: started?.passedSteps ?? 0, openedAt: Date.now() });
}

async function setUpWorkspace(edition: string, lab: Lab, signal?: AbortSignal): Promise<void> {
  // An earlier set-up may have been cut short.
  await deleteDB(databaseName(workspaceOf(edition)));
  const connection = connectToLab(edition);
  await setUp(connection, lab, signal).finally(() => connection.close());
}

export async function backUpLabs(signal?: AbortSignal): Promise<LabBackup[]> {
  const labs: LabBackup[] = [];
  for (const started of await listStartedLabs()) {
    const file = await (await library()).get('files', started.edition);
    if (file === undefined) continue;
    const connection = connectToLab(started.edition);
    const workspace = await connection.maintenance.backup([], { signal }).finally(() => connection.close());
    labs.push({ ...started, file, workspace });
  }
  return labs;
}

/** Replaces the lab's workspace, if it has one: a journal of two attempts could not be replayed. */
export async function restoreLab({ file, workspace, passedSteps, openedAt }: LabBackup): Promise<void> {
  const summary = summaryOf(readJson(LAB_FORMAT, file));
  await removeLab(summary.edition);
  const connection = connectToLab(summary.edition);
  try {
    await connection.maintenance.restore(workspace);
    // Undoing the restore would leave a journal without its tables.
    await connection.history.clear();
  } finally {
    await connection.close();
  }
  const database = await library();
  await database.put('files', file, summary.edition);
  await database.put('started', { ...summary, passedSteps, openedAt });
}

export async function noteProgress(edition: string, passedSteps: number): Promise<void> {
  const { store } = (await library()).transaction('started', 'readwrite');
  const started = await store.get(edition);
  if (started) await store.put({ ...started, passedSteps, openedAt: Date.now() });
}

/** With all the work that was done in it. */
export async function removeLab(edition: string): Promise<void> {
  const database = await library();
  await database.delete('started', edition);
  await database.delete('files', edition);
  await deleteDB(databaseName(workspaceOf(edition)));
}

import * as v from 'valibot';
import { HiveError } from '../../../engine/errors.ts';
import { isRoot, rootOf } from '../../../engine/file-system.ts';
import { STORED_CELLS } from '../../../notebook/schema.ts';
import { DATABASE, PARTITION, PATH, TABLE, TIME } from './metastore-schema.ts';
import { parseTagged, stringifyTagged } from './tagged-json.ts';

export const MANIFEST_NAME = 'skep-backup.json';
const FORMAT_VERSION = 2;

const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const TABLES = v.array(v.object({ table: TABLE, partitions: v.array(PARTITION) }));

const DROPPED = v.pipe(
  v.object({
    scope: v.picklist(['database', 'table', 'partitions', 'rows', 'columns']),
    database: DATABASE,
    tables: TABLES,
  }),
  v.check(({ scope, tables }) => scope === 'database' || tables.length === 1, 'It names no table'),
);

const DROPPED_DEFINITIONS = v.optional(
  v.array(
    v.object({
      key: v.string(),
      time: TIME,
      database: DATABASE,
      table: TABLE,
      partitions: v.array(PARTITION),
    }),
  ),
  [],
);

const ENTRY = v.object({
  path: PATH,
  kind: v.picklist(['file', 'directory']),
  size: COUNT,
  owner: v.string(),
  group: v.string(),
  mode: COUNT,
  modified: TIME,
  replication: COUNT,
  trashedFrom: v.optional(PATH),
  deletion: v.optional(
    v.object({ id: v.string(), time: TIME, emptied: v.optional(v.boolean()), dropped: v.optional(DROPPED) }),
  ),
  isScaffold: v.optional(v.boolean()),
  /** Where in the zip a file's bytes are, if not under its own path. */
  member: v.optional(v.string()),
});

const VARIABLES = v.array(v.tuple([v.string(), v.string()]));

/** The views trust what is on these shelves. */
const SHELVES = new Map<string, v.GenericSchema>([
  [
    'worksheets',
    v.object({
      id: v.string(),
      title: v.string(),
      text: v.string(),
      variables: VARIABLES,
      database: v.optional(v.string()),
      clusterDatabase: v.optional(v.string()),
      closedAt: v.optional(TIME),
    }),
  ],
  [
    'notebooks',
    v.object({
      id: v.string(),
      title: v.string(),
      cells: STORED_CELLS,
      variables: VARIABLES,
      database: v.string(),
      closedAt: v.optional(TIME),
    }),
  ],
  [
    'saved-queries',
    v.object({
      text: v.string(),
      database: v.string(),
      variables: v.optional(VARIABLES),
      owner: v.string(),
      savedAt: TIME,
    }),
  ],
  ['settings', v.string()],
]);

const DOCUMENT = v.pipe(
  v.object({ shelf: v.string(), id: v.string(), value: v.unknown() }),
  v.check(({ shelf, value }) => v.is(SHELVES.get(shelf) ?? v.unknown(), value), 'It does not fit its shelf'),
);

const CHECKPOINT = v.object({
  name: v.string(),
  time: TIME,
  /**
   * The entries that differ from the backup's. A checkpoint is the backup with these, and without the `absent`
   * ones.
   */
  changed: v.array(ENTRY),
  absent: v.array(PATH),
  databases: v.array(DATABASE),
  tables: TABLES,
  dropped: DROPPED_DEFINITIONS,
});

const LAB = v.object({ edition: v.string(), title: v.string(), passedSteps: COUNT, openedAt: TIME });

/** Version 1 is the same without checkpoints and labs. */
const MANIFEST = v.object({
  created: TIME,
  /** Each directory comes before what it holds. */
  entries: v.array(ENTRY),
  databases: v.array(DATABASE),
  tables: TABLES,
  dropped: DROPPED_DEFINITIONS,
  documents: v.array(DOCUMENT),
  checkpoints: v.optional(v.array(CHECKPOINT), []),
  labs: v.optional(v.array(LAB), []),
});

/** All of a backup but the bytes of its files. */
export type Manifest = v.InferOutput<typeof MANIFEST>;
export type Entry = v.InferOutput<typeof ENTRY>;
export type SavedCheckpoint = v.InferOutput<typeof CHECKPOINT>;

/** All files and tables at one moment. */
export type State = Pick<Manifest, 'entries' | 'databases' | 'tables' | 'dropped'>;

export function printManifest(manifest: object): string {
  return stringifyTagged({ version: FORMAT_VERSION, ...manifest });
}

export function parseManifest(text: string): Manifest {
  const data = parseTagged(text);
  const { version } = v.parse(v.object({ version: COUNT }), data);
  if (version < 1 || version > FORMAT_VERSION) {
    throw new HiveError(
      `The backup has format ${version}, and this Skep reads up to format ${FORMAT_VERSION}`,
      {
        explanation: 'Update Skep. Nothing was changed.',
      },
    );
  }
  const { success, output, issues } = v.safeParse(MANIFEST, data, { abortEarly: true });
  if (!success) throw new Error(`${v.getDotPath(issues[0])} in ${MANIFEST_NAME}: ${issues[0].message}`);
  return output;
}

/** Where a file or directory lies in the zip. */
export function memberName(path: string): string {
  const top = rootOf(path) === '/' ? 'hdfs' : 'local';
  return isRoot(path)
    ? top
    : [top, ...path.slice(rootOf(path).length).split('/').map(portableName)].join('/');
}

export function memberOf({ member, path }: Entry): string {
  return member ?? memberName(path);
}

/** The lab file, and a backup of the lab's workspace, by the lab's place in the manifest. */
export function labMembers(at: number): { file: string; workspace: string } {
  return { file: `labs/${at + 1}/lab.json`, workspace: `labs/${at + 1}/workspace.zip` };
}

/** Escapes what Windows refuses in a name or takes for a way out of the folder, and what UTF-8 cannot hold. */
export function portableName(name: string): string {
  return name.replace(/[%/\\:*?"<>|\p{Cc}\p{Cs}]|[\s.]$/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase();
    return code.length > 2 ? `%u${code}` : `%${code.padStart(2, '0')}`;
  });
}

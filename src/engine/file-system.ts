// HDFS and the simulated local disk: paths, files and the trash.
export { type Content, contentOf, ContentWriter, readBytes, stageContent } from './hdfs/content.ts';
export { deletionsIn, purge } from './hdfs/deletions.ts';
export { FileSystemError } from './hdfs/errors.ts';
export { copyPath, freePath } from './hdfs/free-path.ts';
export { searchMatcher } from './hdfs/glob.ts';
export { type FileEvent, Hdfs, SAFE_MODE_FILE } from './hdfs/hdfs.ts';
export {
  checkNames,
  homeDirectory,
  isHiddenName,
  isLocal,
  isRoot,
  isWithin,
  joinPath,
  lineageOf,
  LOCAL_ROOT,
  localHomeDirectory,
  nameOf,
  namesOf,
  parentOf,
  qualifiedPath,
  relativePath,
  resolvePath,
  rootOf,
} from './hdfs/path.ts';
export { permissionText } from './hdfs/permissions.ts';
export { everyEntry, FILE_FAMILIES, StoredVolume } from './hdfs/stored-volume.ts';
export { emptyTrash, isInTrash, moveToTrash, skipsTrash, trashDirectory } from './hdfs/trash.ts';
export type { Attributes, FileStatus, OpenFile, Volume } from './hdfs/volume.ts';
export { droppedDefinitions, isDefinitionKey } from './statements/trash/definitions.ts';
export { type DeletionSummary, summarizeDeletion } from './statements/trash/describe.ts';
export { type Restoration, restoreFromTrash } from './statements/trash/restore.ts';

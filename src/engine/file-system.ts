// HDFS and the simulated local disk: paths, files and the trash.
export { type Content, contentOf, ContentWriter, readBytes, stageContent } from './hdfs/content.ts';
export { FileSystemError } from './hdfs/errors.ts';
export { nameMatcher } from './hdfs/glob.ts';
export { type FileEvent, Hdfs } from './hdfs/hdfs.ts';
export {
  checkNames,
  homeDirectory,
  isHiddenName,
  isLocal,
  isRoot,
  isWithin,
  joinPath,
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
export { isInTrash, moveToTrash, restoreFromTrash, skipsTrash, trashDirectory } from './hdfs/trash.ts';
export type { Attributes, FileStatus, OpenFile, Volume } from './hdfs/volume.ts';

// `hdfs dfs` and fsck. Import this on demand: no query needs it.
export { BLOCK_SIZE, CAPACITY } from './fs-shell/figures.ts';
export { type DfsResult, runFsShell } from './fs-shell/fs-shell.ts';
export { checkHealth, type HealthReport } from './fs-shell/fsck.ts';
export { javaPattern } from './types/java/regex.ts';

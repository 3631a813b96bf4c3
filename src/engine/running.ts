// Running statements: a workspace, its sessions and their results.
export { DEFAULT_DATABASE, DEFAULT_USER } from './metastore/defaults.ts';
export { DryRun, type DryRunOutcome, type QueryColumn } from './runtime/dry-run.ts';
export { type Cell, type LogLine, Result, rowsBetween, textRowsOf } from './runtime/result.ts';
export { Session } from './runtime/session.ts';
export { type ExecuteOptions, type RowConsumer } from './runtime/statement-run.ts';
export { RESULT_TOO_LARGE } from './runtime/result-rows.ts';
export { Workspace } from './runtime/workspace.ts';
export { columnMatchingOf, VALUES_WOULD_CHANGE } from './statements/alter/column-matching.ts';
export { StoppedError } from './statements/context.ts';
export type { Host, ScriptRunner, ScriptTask } from './statements/host.ts';
export { SCRATCH_ROOT, type SessionState, type SessionSurvey } from './statements/session-state.ts';
export { isUserVariable } from './statements/set.ts';
export { substitute, variableValue } from './statements/variables.ts';
export { WorkerPool } from './execution/parallel/pool.ts';
export type { Threads } from './execution/parallel/threads.ts';
export { serveJobs } from './execution/parallel/serve-jobs.ts';
export const loadWarmUp = (): Promise<typeof import('./runtime/warm-up/warm-up.ts')> =>
  import('./runtime/warm-up/warm-up.ts');

import type { ScriptRunner } from '../engine/running.ts';

/** Runs the commands of TRANSFORM in the terminal's shell, whose code is loaded only if a query has one. */
export const runTransformScript: ScriptRunner = async function* (command, input, task) {
  const { transform } = await import('./transform.ts');
  yield* transform(command, input, task);
};

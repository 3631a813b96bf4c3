import { MAX_TRIES } from '../attempt/progress.ts';
import type { AnswerKey } from '../build.ts';
import { allPassed, type Verdict } from '../checks/run-checks.ts';
import { checkedSteps } from '../formats/lab.ts';
import type { Action } from '../formats/submission.ts';
import { holdsBytes, onHiddenData } from './hidden-twin.ts';
import { Replayer } from './replayer.ts';

const KEPT_FAILURES = 5;

/** The worst first. `not-general`: right on the lab's data only. */
const STATUSES = ['wrong', 'not-general', 'right'] as const;

export interface StepResult {
  readonly step: string;
  readonly status: (typeof STATUSES)[number];
  /** Both are from the lab's own data: feedback must not give the hidden data away. */
  readonly verdicts: readonly Verdict[];
  readonly failures: readonly string[];
  /** The subjects of the checks that failed on the hidden data, and the student's actions that failed only there. */
  readonly onHiddenData?: { readonly checks: readonly string[]; readonly actions: readonly string[] };
}

/**
 * Replays on both sets of data side by side, so that each result stands even if a later action never ends.
 * A step that was checked several times gets a further result only if that is no worse.
 */
export async function* replay(
  key: AnswerKey,
  actions: readonly Action[],
  statementSeconds: number,
): AsyncGenerator<StepResult> {
  const visible = await Replayer.start(key.lab, statementSeconds);
  const hidden = key.hidden && (await Replayer.start(key.hidden, statementSeconds));
  const tries = new Map(checkedSteps(key.lab).map(({ id }) => [id, { left: MAX_TRIES, best: 0 }]));
  const answeringLines = new Set(actions.map((action) => action.kind === 'answer' && action.line));
  const lastCheck = actions.findLastIndex(({ kind }) => kind === 'check');
  const lastUpload = hidden ? actions.findLastIndex(holdsBytes) : -1;
  for (const [at, action] of actions.slice(0, lastCheck + 1).entries()) {
    // A downloaded result matters only if it can come back as a file.
    if (action.kind === 'export' && at > lastUpload) continue;
    const open = 'step' in action ? tries.get(action.step) : undefined;
    if ('step' in action && !open?.left) continue;
    if (action.kind === 'check') {
      const result = await judge(action.step, visible, hidden);
      const rank = STATUSES.indexOf(result.status);
      if (rank >= open!.best) yield result;
      tries.set(action.step, {
        left: result.status === 'right' ? 0 : open!.left - 1,
        best: Math.max(rank, open!.best),
      });
      continue;
    }
    const isAnswer = action.kind === 'shell' && answeringLines.has(action.id);
    // Bytes that cannot be unpacked are reported when the call is performed.
    const twin =
      hidden && action.kind === 'call'
        ? await onHiddenData(action, visible, hidden).catch(() => action)
        : action;
    await visible.perform(action, isAnswer);
    await hidden?.perform(twin, isAnswer);
  }
  await visible.close();
  await hidden?.close();
}

async function judge(step: string, visible: Replayer, hidden?: Replayer): Promise<StepResult> {
  const verdicts = await visible.check(step);
  const failures = visible.failures.slice(-KEPT_FAILURES).map(({ what, why }) => `${what}: ${why}`);
  if (!allPassed(verdicts)) return { step, status: 'wrong', verdicts, failures };
  const failed = (await hidden?.check(step))?.filter(({ difference }) => difference) ?? [];
  if (!hidden || failed.length === 0) return { step, status: 'right', verdicts, failures };
  const failedOnBoth = new Set(visible.failures.map(({ what }) => what));
  const actions = hidden.failures.map(({ what }) => what).filter((what) => !failedOnBoth.has(what));
  const checks = failed.map(({ subject }) => subject);
  return {
    step,
    status: 'not-general',
    verdicts,
    failures,
    onHiddenData: { checks, actions: actions.slice(-KEPT_FAILURES) },
  };
}

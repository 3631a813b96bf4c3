import type { Lab } from '../formats/lab.ts';
import type { Action } from '../formats/submission.ts';
import { carryOver } from '../attempt/carry-over.ts';
import type { Replayer } from './replayer.ts';

type Call = Extract<Action, { kind: 'call' }>;

/** One file's bytes with the lab's data, and with the hidden data. Each character is a byte. */
type Twins = readonly [visible: string, hidden: string];

/**
 * The call as the student would have made it on the hidden data: bytes that are one of the lab's files or a query's
 * result, or an edit of one, give way to those of its twin. Call it before the call is replayed.
 */
export async function onHiddenData(call: Call, visible: Replayer, hidden: Replayer): Promise<Call> {
  if (!holdsBytes(call)) return call;
  const [path, , mode] = call.args;
  const isEdit = call.method === 'files.write' && mode === 'replace' && typeof path === 'string';
  const edited: Twins[] = isEdit ? [[await visible.read(path), await hidden.read(path)]] : [];
  const exported = Array.from(
    visible.exports,
    ([action, bytes]): Twins => [bytes, hidden.exports.get(action) ?? bytes],
  );
  const candidates = [...edited, ...exported, ...dataTwins(visible.lab, hidden.lab)].filter(
    ([one, other]) => one !== other,
  );
  const args = JSON.parse(JSON.stringify(call.args), (key, value: unknown) =>
    key === 'base64' && typeof value === 'string' ? btoa(twinOf(atob(value), candidates)) : value,
  );
  return { ...call, args };
}

export function holdsBytes(action: Action): boolean {
  return action.kind === 'call' && JSON.stringify(action.args).includes('"base64"');
}

function dataTwins(lab: Lab, hidden: Lab): Twins[] {
  return lab.files.map(({ base64 }, at) => [atob(base64), atob(hidden.files[at]!.base64)]);
}

function twinOf(bytes: string, candidates: readonly Twins[]): string {
  const same = candidates.find(([visible]) => visible === bytes);
  if (same) return same[1];
  for (const [visible, hidden] of candidates) {
    const twin = carryOver(visible, bytes, hidden);
    if (twin !== undefined) return twin;
  }
  return bytes;
}

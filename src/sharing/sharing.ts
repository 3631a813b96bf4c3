import type { SharedItem, ShareRequest, Sharing } from '../connection/sharing.ts';
import type { Hdfs } from '../engine/file-system.ts';
import type { Session, Workspace } from '../engine/running.ts';
import { assembleShare } from './assemble.ts';
import { readShare, writeShare } from './format/body.ts';
import { sampleNameOf } from './format/samples.ts';
import { keepCopy, planCopy } from './keep/keep-copy.ts';
import { findNeeds } from './needs/find-needs.ts';
import type { Need } from './needs/need.ts';
import { type Source, sourceOf } from './source.ts';

export function sharingOf(workspace: Workspace, session: Session): Sharing {
  const sourceNow = (): Source => sourceOf(session, workspace.repository.view());

  return {
    async describe(request) {
      const source = sourceNow();
      const { needs, document, hiddenFiles } = await findNeeds(request, source);
      return {
        items: await Promise.all(needs.map((need) => itemOf(need, source.hdfs))),
        hidesPassword: document.text !== request.document.text || hiddenFiles.size > 0,
      };
    },
    async pack(request, watch) {
      const source = sourceNow();
      const found = await findNeeds(request, source);
      const chosen = found.needs.filter((need) => isChosen(need, request));
      return writeShare(await assembleShare(found, chosen, source), async () => {
        await workspace.host.yieldToHost();
        watch?.signal?.throwIfAborted();
      });
    },
    planCopy: (bytes) => planCopy(readShare(bytes, 'file'), sourceNow()),
    keep: (bytes) => keepCopy(readShare(bytes, 'file'), workspace, session),
  };
}

function isChosen({ id, status }: Need, { choices }: ShareRequest): boolean {
  return (status === 'needed' || status === 'made') && (choices?.get(id) ?? status === 'needed');
}

async function itemOf({ id, kind, name, status, value, files }: Need, hdfs: Hdfs): Promise<SharedItem> {
  const item = { id, kind, name, status, value };
  if (!files || kind === 'view') return item;
  const filled = files.filter(({ size }) => size > 0);
  let isSample = filled.length > 0;
  for (const { size, path, origin = path } of filled)
    isSample &&= (await sampleNameOf(size, () => hdfs.readFile(origin))) !== undefined;
  return { ...item, isSample, bytes: filled.reduce((sum, { size }) => sum + size, 0) };
}

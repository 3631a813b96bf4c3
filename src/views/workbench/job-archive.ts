import { gunzipSync, gzipSync, strFromU8, strToU8 } from 'fflate';
import type { Shelf } from '../../connection/shelf.ts';
import { decodeBase64, encodeBase64 } from '../../engine/values.ts';
import { newId } from './ids.ts';
import {
  type ArchivePage,
  type Job,
  type JobSummary,
  type LoggedStatement,
  PAGE_JOBS,
  summaryOf,
  withoutPlans,
} from './jobs.ts';

const pack = (value: unknown): string => encodeBase64(gzipSync(strToU8(JSON.stringify(value))));
const unpack = (packed: string): unknown => JSON.parse(strFromU8(gunzipSync(decodeBase64(packed))));

/**
 * Moves the oldest jobs into compressed pages, since every document is read when Skep starts. A page is stored before
 * its jobs are removed, so a crash or a second tab can only store a job twice, and readers go by its id.
 */
export async function archiveOldJobs(recent: Shelf<Job>, archive: Shelf<ArchivePage>): Promise<void> {
  const jobs = await recent.list();
  while (jobs.length >= 2 * PAGE_JOBS) {
    const oldest = jobs.splice(0, PAGE_JOBS);
    const page: ArchivePage = {
      format: 1,
      summaries: pack(oldest.map(summaryOf)),
      logs: pack(oldest.map(({ value }) => value.statements.map(withoutPlans))),
    };
    await archive.save(newId(), page, undefined);
    await recent.remove(...oldest.map(({ id }) => id));
  }
}

export function summariesIn({ summaries }: ArchivePage): JobSummary[] {
  return unpack(summaries) as JobSummary[];
}

/** The log of the page's job at this index. */
export function logIn({ logs }: ArchivePage, index: number): readonly LoggedStatement[] {
  return (unpack(logs) as LoggedStatement[][])[index]!;
}

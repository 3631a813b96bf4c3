import { Random } from '../../src/samples/random.ts';
import { backups } from './actions/backups.ts';
import { editing } from './actions/editing.ts';
import { files } from './actions/files.ts';
import { forms } from './actions/forms.ts';
import { jobs } from './actions/jobs.ts';
import { notebooks } from './actions/notebooks.ts';
import { pivots } from './actions/pivots.ts';
import { queries } from './actions/queries.ts';
import { settings } from './actions/settings.ts';
import { sharing } from './actions/sharing.ts';
import { tabs } from './actions/tabs.ts';
import { trash } from './actions/trash.ts';
import { undo } from './actions/undo.ts';
import { worksheets } from './actions/worksheets.ts';
import type { Feature } from './walk.ts';

const ALWAYS = { queries, files };
const SOMETIMES = {
  tabs,
  worksheets,
  jobs,
  editing,
  trash,
  forms,
  undo,
  backups,
  settings,
  pivots,
  notebooks,
  sharing,
};

/**
 * Seed 1, and every tenth after it, uses all features. Each other seed uses about half of them (swarm testing):
 * fewer features meet one another more often, and a fault in one does not hide those in the rest.
 */
export function featuresOf(seed: number, names?: readonly string[]): Record<string, Feature> {
  const random = new Random(-seed);
  const isChosen = (name: string): boolean =>
    names?.includes(name) ?? (seed % 10 === 1 || random.chance(0.5));
  return { ...ALWAYS, ...Object.fromEntries(Object.entries(SOMETIMES).filter(([name]) => isChosen(name))) };
}

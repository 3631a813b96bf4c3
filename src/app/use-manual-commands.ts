import { BookOpen } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { searchManual } from '../views/manual/search.ts';
import type { Command } from '../views/workbench/commands.ts';
import { navigate } from '../views/workbench/navigation.ts';

export const MANUAL_COMMAND = 'manual.';

const SHORTEST_QUERY = 3;
const MOST_HITS = 5;

/** The sections of the manual that match what is typed. The manual is loaded at the first word. */
export function useManualCommands(typed: string): Command[] {
  const [search, setSearch] = useState<typeof searchManual>();
  const isWanted = typed.trim().length >= SHORTEST_QUERY;
  useEffect(() => {
    // If it cannot be fetched, the palette still has its commands.
    if (isWanted)
      import('../views/manual/search.ts').then(
        (loaded) => setSearch(() => loaded.searchManual),
        () => {},
      );
  }, [isWanted]);
  return (isWanted && search ? search(typed, MOST_HITS) : []).map(({ path, page, depth, heading }) => ({
    name: MANUAL_COMMAND + path,
    label: depth === 1 ? heading : `${page.title}: ${heading}`,
    icon: BookOpen,
    perform: () => navigate('manual', path),
  }));
}

import type { LucideIcon } from 'lucide-react';
import { createContext, use, useEffect } from 'react';
import { matchesShortcut } from '../../ui/keys.ts';

/** Something the user can do, by the palette or by its key. */
export interface Command {
  /** Unique, such as `query.execute`. */
  readonly name: string;
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Enter`. */
  readonly key?: string;
  readonly perform: () => unknown;
}

/** False in a view that the shell keeps alive out of sight. */
export const InSightContext = createContext(true);

const offers = new Set<readonly Command[]>();

/** Offers commands for as long as the calling component is in sight. */
export function useCommands(commands: readonly Command[]): void {
  const isInSight = use(InSightContext);
  useEffect(() => {
    if (isInSight) offers.add(commands);
    return () => void offers.delete(commands);
  }, [commands, isInSight]);
}

/** The latest offers come first, which puts a view's own commands before the shell's. */
export function offeredCommands(): Command[] {
  return [...offers].reverse().flat();
}

export function performShortcut(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.closest('[role=dialog]')) return;
  const command = offeredCommands().find(({ key }) => key && matchesShortcut(event, key));
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) command.perform();
}

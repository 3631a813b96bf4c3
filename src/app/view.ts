import type { LucideIcon } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { ViewProps } from '../views/workbench/navigation.ts';

export interface View {
  /** The first part of its route. */
  readonly id: string;
  /** Ambari's own label, where it has one, since handouts say what to click. */
  readonly label: string;
  readonly icon: LucideIcon;
  readonly Component: ComponentType<ViewProps>;
  /** Once opened, it stays alive out of sight, with its scroll positions and undo history. */
  readonly staysAlive?: boolean;
  /** It stacks several panels, so in a low window the page scrolls rather than crushing them. */
  readonly isTall?: boolean;
  /** Whether it follows the switch between this browser and a cluster, or ignores it. Any other view is local only. */
  readonly sides?: 'follows' | 'ignores';
}

/** A view whose code is downloaded when it is first shown. */
export function view(
  id: string,
  label: string,
  icon: LucideIcon,
  load: () => Promise<ComponentType<ViewProps>>,
  options?: Pick<View, 'staysAlive' | 'isTall' | 'sides'>,
): View {
  return { id, label, icon, Component: lazy(async () => ({ default: await load() })), ...options };
}

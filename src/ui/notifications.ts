import { UNSTABLE_ToastQueue as ToastQueue } from 'react-aria-components';
import { create } from 'zustand';
import type { Tone } from './Callout.tsx';
import { messageOf } from './format.ts';

export interface Notice {
  readonly tone: Tone;
  readonly title: string;
  readonly detail?: string;
  readonly action?: { readonly label: string; readonly perform: () => void };
  /** Takes back what the notice tells of. */
  readonly undo?: () => void;
}

export interface Notification extends Notice {
  readonly id: number;
  readonly time: number;
}

const KEPT = 100;

export const toasts = new ToastQueue<Notice>({ maxVisibleToasts: 3 });

/** Everything shown as a toast since the page opened, newest first. */
export const useNotifications = create<{ all: readonly Notification[]; unread: number }>(() => ({
  all: [],
  unread: 0,
}));

/** Shows a toast, and keeps it among the notifications. */
export function notify(notice: Notice): void {
  toasts.add(notice, { timeout: notice.tone === 'error' ? 10_000 : 5000 });
  useNotifications.setState(({ all, unread }) => ({
    all: [{ ...notice, id: (all[0]?.id ?? 0) + 1, time: Date.now() }, ...all].slice(0, KEPT),
    unread: unread + 1,
  }));
}

export function notifyFailure(title: string, error: unknown): void {
  notify({ tone: 'error', title, detail: messageOf(error) });
}

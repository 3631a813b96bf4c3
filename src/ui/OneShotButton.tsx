import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, type ButtonProps } from './Button.tsx';

/** The time and distance within which desktops take two clicks for a double click. */
const DOUBLE_PRESS_MILLISECONDS = 500;
const DOUBLE_PRESS_PIXELS = 8;

/** The action that has just been taken, until the time is over or the user does anything else. */
const useRecentAction = create<{ label?: unknown }>(() => ({}));
let lastInput: PointerEvent | KeyboardEvent | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

const forget = (): void => useRecentAction.setState({ label: undefined });

function repeats(input: PointerEvent | KeyboardEvent, last: typeof lastInput): boolean {
  if (input instanceof KeyboardEvent) return last instanceof KeyboardEvent && last.key === input.key;
  return (
    last instanceof PointerEvent && Math.hypot(input.x - last.x, input.y - last.y) <= DOUBLE_PRESS_PIXELS
  );
}

function follow(input: PointerEvent | KeyboardEvent): void {
  if (input instanceof KeyboardEvent && ['Control', 'Meta', 'Shift', 'Alt'].includes(input.key)) return;
  if (!repeats(input, lastInput)) forget();
  lastInput = input;
}

addEventListener('pointerdown', follow, { capture: true });
addEventListener('keydown', follow, { capture: true });

/** Does nothing for the second half of a double click or of a key struck twice, whichever action took the first. */
export function performOnce(label: unknown, perform: () => unknown): void {
  if (useRecentAction.getState().label !== undefined) return;
  useRecentAction.setState({ label });
  clearTimeout(timer);
  timer = setTimeout(forget, DOUBLE_PRESS_MILLISECONDS);
  perform();
}

/** For what must not be done twice by a double click, nor be taken back by the Stop or Redo that takes its place. */
export function OneShotButton({
  onPress,
  ...props
}: Omit<ButtonProps, 'onPress'> & { onPress: () => unknown }): ReactNode {
  const followsAnother = useRecentAction(({ label }) => label !== undefined && label !== props.children);
  return (
    <Button
      {...props}
      aria-disabled={followsAnother || undefined}
      onPress={() => performOnce(props.children, onPress)}
    />
  );
}

const OVERLAY = '[role=dialog], [role=alertdialog], [role=menu], [role=listbox]';
const FOCUSABLE = ':is(a[href], button, input, textarea, [tabindex="0"]):not(:disabled, [inert] *)';

/** What last had the focus in the page itself, and the elements around it, innermost first. */
let lastPlace: Element[] = [];

document.addEventListener('focusin', (event) => {
  const path = event.composedPath().filter((each) => each instanceof Element);
  if (!path[0]?.closest(OVERLAY)) lastPlace = path;
});

function focusIfLost(): void {
  const { activeElement, body } = document;
  if (activeElement !== body && !activeElement?.matches(':disabled')) return;
  for (const place of lastPlace.filter(({ isConnected }) => isConnected)) {
    const candidates = [place, ...place.querySelectorAll(FOCUSABLE)] as HTMLElement[];
    for (const candidate of candidates.filter((each) => each.matches(FOCUSABLE))) {
      candidate.focus({ preventScroll: true });
      if (document.activeElement === candidate) return;
    }
  }
}

/**
 * Call it as a dialog closes. What opened the dialog gets the focus back, but the dialog's work often removes or
 * disables it, at once or a moment later. Until the user's next move, the nearest control then takes the focus.
 */
export function returnFocus(): void {
  const check = (): void => void requestAnimationFrame(focusIfLost);
  const changes = new MutationObserver(check);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled', 'inert'] });
  const moved = new AbortController();
  moved.signal.addEventListener('abort', () => changes.disconnect());
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, () => moved.abort(), { capture: true, signal: moved.signal });
  check();
}

import { type RefObject, startTransition, useEffect, useState } from 'react';

const listeners = new WeakMap<Element, (isNear: boolean) => void>();
const observers = new WeakMap<Element, IntersectionObserver>();

function observerOf(root: Element): IntersectionObserver {
  const tell = (entries: IntersectionObserverEntry[]): void =>
    startTransition(() =>
      entries.forEach(({ target, isIntersecting }) => listeners.get(target)?.(isIntersecting)),
    );
  if (!observers.has(root))
    observers.set(root, new IntersectionObserver(tell, { root, rootMargin: '100% 0px' }));
  return observers.get(root)!;
}

/** Whether a cell is in sight in its list, or within a screen of it. Only such cells draw results and colours. */
export function useIsNear(cell: RefObject<HTMLElement | null>): boolean {
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const element = cell.current!;
    const observer = observerOf(element.parentElement!);
    listeners.set(element, setNear);
    observer.observe(element);
    return () => observer.unobserve(element);
  }, [cell]);
  return isNear;
}

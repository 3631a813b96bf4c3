import { type RefObject, useEffect, useState } from 'react';

/** Whether a pane covers its neighbours. It gives way as soon as one of them gets the focus. */
export function useEnlarged(pane: RefObject<HTMLElement | null>): [boolean, (isEnlarged: boolean) => void] {
  const [isEnlarged, setEnlarged] = useState(false);
  useEffect(() => {
    const covered = isEnlarged ? pane.current?.offsetParent : undefined;
    const giveWay = ({ target }: Event): void => setEnlarged(pane.current!.contains(target as Node));
    covered?.addEventListener('focusin', giveWay);
    return () => covered?.removeEventListener('focusin', giveWay);
  }, [pane, isEnlarged]);
  return [isEnlarged, setEnlarged];
}

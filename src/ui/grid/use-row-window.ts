import { type RefObject, useLayoutEffect, useRef, useState } from 'react';

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 30;
/** Browsers cap an element at 17 to 33 million device pixels, and zoom multiplies ours. */
const TALLEST_BODY = 4_000_000;
const OVERSCAN = 12;

interface Scroll {
  /** How far down the rows we are, in the pixels that they would fill if nothing were capped. */
  readonly offset: number;
  readonly scrollTop: number;
  readonly visibleHeight: number;
}

interface RowWindow {
  readonly rowStart: number;
  readonly rowEnd: number;
  readonly pageRows: number;
  readonly bodyHeight: number;
  /** Where in the body the first row of the window goes. */
  readonly top: number;
  /** Scrolls as little as will show the row. */
  readonly reveal: (row: number) => void;
  readonly centre: (row: number) => void;
}

/**
 * The rows in sight. When they are too many for one element, the scroll bar covers them
 * in proportion, while the wheel and the keys still move by true distances.
 */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rowCount: number): RowWindow {
  const [scroll, setScroll] = useState<Scroll>({ offset: 0, scrollTop: 0, visibleHeight: 0 });
  const scrollTo = useRef<(offset: number) => void>(undefined);
  const fullHeight = rowCount * ROW_HEIGHT;
  const bodyHeight = Math.min(fullHeight, TALLEST_BODY);

  useLayoutEffect(() => {
    const element = scroller.current!;
    const isCapped = fullHeight > bodyHeight;
    const visibleHeight = (): number => element.clientHeight - HEADER_HEIGHT;
    const lastOffset = (): number => Math.max(0, fullHeight - visibleHeight());
    const scale = (): number => (isCapped ? lastOffset() / (bodyHeight - visibleHeight()) : 1);
    let offset = 0;
    let scrollTop = 0;

    function settle(wanted: number): void {
      offset = Math.max(0, Math.min(Math.round(wanted), lastOffset()));
      scrollTop = element.scrollTop;
      setScroll({ offset, scrollTop, visibleHeight: visibleHeight() });
    }
    function follow(): void {
      settle(element.scrollTop === scrollTop ? offset : element.scrollTop * scale());
    }
    function moveTo(wanted: number): void {
      element.scrollTop = wanted / scale();
      settle(wanted);
    }
    function wheel(event: WheelEvent): void {
      if (event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
      event.preventDefault();
      moveTo(offset + event.deltaY);
    }

    scrollTo.current = moveTo;
    const listening = new AbortController();
    const resizing = new ResizeObserver(follow);
    resizing.observe(element);
    element.addEventListener('scroll', follow, { signal: listening.signal });
    if (isCapped) element.addEventListener('wheel', wheel, { signal: listening.signal, passive: false });
    return () => {
      listening.abort();
      resizing.disconnect();
    };
  }, [scroller, fullHeight, bodyHeight]);

  const { offset, scrollTop, visibleHeight } = scroll;
  const rowStart = Math.max(0, Math.floor(offset / ROW_HEIGHT) - OVERSCAN);
  return {
    rowStart,
    rowEnd: Math.min(rowCount, Math.ceil((offset + visibleHeight) / ROW_HEIGHT) + OVERSCAN),
    pageRows: Math.max(1, Math.floor(visibleHeight / ROW_HEIGHT)),
    bodyHeight,
    top: rowStart * ROW_HEIGHT - offset + scrollTop,
    centre: (row) => scrollTo.current?.(row * ROW_HEIGHT - visibleHeight / 2),
    reveal(row) {
      const top = row * ROW_HEIGHT;
      scrollTo.current?.(Math.min(top, Math.max(offset, top + ROW_HEIGHT - visibleHeight)));
    },
  };
}

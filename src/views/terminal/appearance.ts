import type { ITheme } from '@xterm/xterm';

export const FONT_SIZE = 13;

export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** xterm cannot read CSS variables, so it is given the values of the present theme. */
export function terminalTheme(): ITheme {
  return {
    background: token('surface'),
    foreground: token('text'),
    cursor: token('accent-line'),
    cursorAccent: token('surface'),
    selectionBackground: token('code-selection'),
    scrollbarSliderBackground: token('border-strong'),
    brightBlack: token('text-muted'),
    red: token('danger'),
    green: token('success'),
    yellow: token('accent-text'),
    blue: token('code-function'),
    magenta: token('code-number'),
    cyan: token('code-type'),
  };
}

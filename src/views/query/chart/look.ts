import type { Theme } from '../../../ui/theme/theme.ts';

/** A chart's colours as plain values, since a saved picture has no style sheet. */
export interface Look {
  readonly background: string;
  readonly text: string;
  readonly muted: string;
  readonly rule: string;
  readonly font: string;
  readonly series: readonly string[];
}

/** Honey first. Neighbours differ in lightness as well as in hue. */
const SERIES: Record<Theme, readonly string[]> = {
  light: ['#d9920a', '#2f62c9', '#2a9d8f', '#c8442f', '#8a5cc7', '#5b8f29', '#d2699f', '#7d7d77'],
  dark: ['#f0b429', '#6f9bff', '#4cc9b8', '#f2735f', '#b791f0', '#9ccc5a', '#f29ac6', '#9a9a97'],
};

export function lookOf(theme: Theme): Look {
  const token = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(name);
  return {
    background: token('--surface'),
    text: token('--text'),
    muted: token('--text-muted'),
    rule: token('--border'),
    font: token('--font-text'),
    series: SERIES[theme],
  };
}

import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'light' | 'dark';
export type ThemeChoice = Theme | 'system';

interface ThemeState {
  readonly choice: ThemeChoice;
  readonly system: Theme;
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (prefersDark.matches ? 'dark' : 'light');
const resolve = ({ choice, system }: ThemeState): Theme => (choice === 'system' ? system : choice);

const useThemeState = create<ThemeState>()(
  persist((): ThemeState => ({ choice: 'system', system: systemTheme() }), {
    name: 'skep.theme',
    version: 1,
    partialize: ({ choice }) => ({ choice }),
  }),
);

export function useTheme(): Theme {
  return useThemeState(resolve);
}

export function useThemeChoice(): ThemeChoice {
  return useThemeState((state) => state.choice);
}

export function chooseTheme(choice: ThemeChoice): void {
  useThemeState.setState({ choice });
}

/** Keeps the page's tokens in step with the user's choice and the system's. */
export function applyTheme(): void {
  const apply = (state: ThemeState): void => {
    document.documentElement.dataset.theme = resolve(state);
  };
  apply(useThemeState.getState());
  useThemeState.subscribe(apply);
  prefersDark.addEventListener('change', () => useThemeState.setState({ system: systemTheme() }));
}

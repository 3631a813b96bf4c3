import { languages } from 'monaco-editor/editor';
import type { Language } from './editor-props.ts';
import { registerProviders } from './providers.ts';

export function registerLanguage({ id, tokens, configuration }: Language): void {
  if (languages.getLanguages().some((known) => known.id === id)) return;
  languages.register({ id });
  languages.setMonarchTokensProvider(id, tokens);
  languages.setLanguageConfiguration(id, configuration);
  registerProviders(id);
}

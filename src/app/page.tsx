// What the workbench's page and the embedded one have in common.
import '../browser/polyfills.ts';
import '../ui/theme/base.css';
import { type ReactNode, StrictMode } from 'react';
import { I18nProvider } from 'react-aria-components';
import { createRoot } from 'react-dom/client';
import { applyTheme } from '../ui/theme/theme.ts';
import { performShortcut } from '../views/workbench/commands.ts';
import { ConnectionContext, type WorkbenchConnection } from '../views/workbench/connection.ts';

applyTheme();
// While capturing, so that the editor does not take the keys first.
addEventListener('keydown', performShortcut, { capture: true });
// A file dropped beside a drop zone would otherwise replace the page.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

const root = createRoot(document.querySelector('#root')!);

export function show(content: ReactNode, connection?: WorkbenchConnection): void {
  root.render(
    <StrictMode>
      <ConnectionContext value={connection}>
        <I18nProvider locale="en-US">{content}</I18nProvider>
      </ConnectionContext>
    </StrictMode>,
  );
}

import { lazy, type ReactNode, Suspense } from 'react';
import { Loading } from '../Progress.tsx';
import type { CodeEditorProps } from './editor-props.ts';

const MonacoEditor = lazy(async () => ({ default: (await import('./MonacoEditor.tsx')).MonacoEditor }));

/** A text editor that fills its panel. Monaco is downloaded when the first one appears. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  return (
    <Suspense fallback={<Loading label="Loading the editor" />}>
      <MonacoEditor {...props} />
    </Suspense>
  );
}

import type { ReactNode } from 'react';
import { Split } from '../ui/Split.tsx';
import type { EnteredLab } from '../views/classroom/enter-lab.tsx';
import { InLabContext } from '../views/workbench/lab.ts';
import { useNavigation } from '../views/workbench/navigation.ts';
import { useWorksheetRequests } from '../views/workbench/worksheet-requests.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';

/** A step's links and its "Open in worksheet" lead to the workbench. */
function whenWorkbenchIsWanted(show: () => void): () => void {
  const stops = [useNavigation.subscribe(show), useWorksheetRequests.subscribe(show)];
  return () => stops.forEach((stop) => stop());
}

/** In a lab, its bar stands above every view and its steps beside them. */
export function LabFrame({
  lab,
  children,
}: {
  readonly lab?: EnteredLab;
  readonly children: ReactNode;
}): ReactNode {
  if (!lab) return children;
  return (
    <InLabContext value>
      {lab.bar}
      <Split
        name="lab"
        titles={['Steps', 'Workbench']}
        whenSecondIsWanted={whenWorkbenchIsWanted}
        label="Resize the steps"
        orientation="horizontal"
        first={{ content: <ErrorBoundary>{lab.steps}</ErrorBoundary>, defaultSize: '28%', minSize: 200 }}
        second={{ content: children, minSize: '40%' }}
      />
    </InLabContext>
  );
}

import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { messageOf } from '../ui/format.ts';

interface State {
  readonly failure?: string;
}

/** Keeps a view's crash, or its failure to download, from taking the other views with it. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <EmptyState
        icon={CircleAlert}
        title="This view could not be shown"
        actions={<Button onPress={() => location.reload()}>Reload</Button>}
      >
        Your files, tables and worksheets are still stored. The cause: {this.state.failure}
      </EmptyState>
    );
  }
}

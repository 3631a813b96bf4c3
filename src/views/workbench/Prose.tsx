import type { ReactNode } from 'react';
import { Markdown } from '../../ui/Markdown.tsx';
import { CodeBlock } from './CodeBlock.tsx';
import styles from './Prose.module.css';

/** A lab's or a notebook's Markdown. */
export function Prose({ children }: { readonly children: string }): ReactNode {
  return (
    <div className={styles.prose}>
      <Markdown components={{ pre: CodeBlock }}>{children}</Markdown>
    </div>
  );
}

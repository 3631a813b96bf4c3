import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from '../../workbench/CodeBlock.tsx';
import styles from './Prose.module.css';

const COMPONENTS: Components = {
  pre: CodeBlock,
  a({ href = '', children }) {
    if (href.startsWith('#/')) return <a href={href}>{children}</a>;
    if (!/^(https?|mailto):/i.test(href)) return children;
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  },
  // Loading an image would tell its host who has opened the lab.
  img: ({ alt }) => <em>[{alt || 'image'}]</em>,
};

/** Somebody else's Markdown. HTML in it stays text, and it loads nothing. */
export function Prose({ children }: { readonly children: string }): ReactNode {
  return (
    <div className={styles.prose}>
      <Markdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {children}
      </Markdown>
    </div>
  );
}

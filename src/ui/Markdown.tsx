import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const SAFE: Components = {
  a({ href = '', children }) {
    if (href.startsWith('#/')) return <a href={href}>{children}</a>;
    if (!/^(https?|mailto):/i.test(href)) return children;
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  },
  // Loading an image would tell its host who has opened the page.
  img: ({ alt }) => <em>[{alt || 'image'}]</em>,
};

interface Props {
  readonly components?: Components;
  readonly children: string;
}

/** Somebody else's Markdown. HTML in it stays text, and it loads nothing. */
export function Markdown({ components, children }: Props): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={{ ...components, ...SAFE }}>
      {children}
    </ReactMarkdown>
  );
}

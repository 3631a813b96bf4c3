import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from '../workbench/CodeBlock.tsx';
import { hrefTo } from '../workbench/navigation.ts';
import styles from './Article.module.css';
import { type Page, pathOfLink, pictureAt } from './pages.ts';

/** Keeps a heading such as "Root" from taking an id of the app's. */
export const ANCHOR_PREFIX = 'manual-';

function componentsFor(page: Page): Components {
  return {
    // The view's name is the first heading.
    h1: 'h2',
    h2: 'h3',
    h3: 'h4',
    h4: 'h5',
    pre: CodeBlock,
    img: ({ src = '', alt }) => <img src={pictureAt(src)} alt={alt} />,
    table: ({ children }) => (
      <div className={styles.table} tabIndex={0}>
        <table>{children}</table>
      </div>
    ),
    a({ href = '', children }) {
      const path = pathOfLink(href, page);
      if (path) return <a href={hrefTo('manual', path)}>{children}</a>;
      // A link into the source has nowhere to go here.
      if (!/^https?:/.test(href)) return children;
      return (
        <a href={href} target="_blank" rel="noreferrer">
          {children}
        </a>
      );
    },
  };
}

export const Article = memo(function Article({ page }: { readonly page: Page }): ReactNode {
  return (
    <article className={styles.article} aria-label={page.title}>
      <Markdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[[rehypeSlug, { prefix: ANCHOR_PREFIX }]]}
        components={componentsFor(page)}
      >
        {page.markdown.replace(/<\/?kbd>/g, '`')}
      </Markdown>
    </article>
  );
});

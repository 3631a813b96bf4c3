import { Copy, SquareCode } from 'lucide-react';
import type { ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Button } from '../../../ui/Button.tsx';
import { copyText } from '../../../ui/clipboard.ts';
import { openInWorksheet } from '../../workbench/worksheet-requests.ts';
import styles from './Prose.module.css';

const HIVEQL_CLASS = /language-(sql|hql|hive|hiveql)\b/i;

function CodeBlock({ text, isHiveQl }: { readonly text: string; readonly isHiveQl: boolean }): ReactNode {
  return (
    <div className={styles.block}>
      <pre>{text}</pre>
      {isHiveQl ? (
        <Button size="small" variant="quiet" icon={SquareCode} onPress={() => openInWorksheet({ text })}>
          Open in worksheet
        </Button>
      ) : (
        <Button size="small" variant="quiet" icon={Copy} onPress={() => copyText(text)}>
          Copy
        </Button>
      )}
    </div>
  );
}

const COMPONENTS: Components = {
  pre({ node }) {
    const code = node?.children[0];
    if (code?.type !== 'element') return null;
    const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
    return (
      <CodeBlock text={text.trimEnd()} isHiveQl={HIVEQL_CLASS.test(String(code.properties.className))} />
    );
  },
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

import { Copy, SquareCode } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExtraProps } from 'react-markdown';
import { KEYWORDS, spanOf, StringLiteral, tokenize, TYPE_NAMES } from '../../engine/language.ts';
import { Button } from '../../ui/Button.tsx';
import { copyText } from '../../ui/clipboard.ts';
import styles from './CodeBlock.module.css';
import { openInWorksheet } from './worksheet-requests.ts';

const HIVEQL = /^(sql|hql|hive|hiveql)$/i;

function coloured(text: string): ReactNode[] {
  const { tokens, comments } = tokenize(text);
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const token of [...tokens, ...comments].sort((a, b) => a.startOffset - b.startOffset)) {
    const { name } = token.tokenType;
    // In lower case, a word such as `month` is more often a name.
    const isCapitals = token.image === name;
    const kind = [
      comments.includes(token) && styles.comment,
      token.tokenType === StringLiteral && styles.string,
      /^\d/.test(token.image) && styles.number,
      isCapitals && TYPE_NAMES.has(name) && styles.type,
      isCapitals && KEYWORDS.has(name) && styles.keyword,
    ].find(Boolean);
    if (!kind) continue;
    const { start, end } = spanOf(token);
    pieces.push(
      text.slice(done, start),
      <span key={start} className={kind}>
        {text.slice(start, end)}
      </span>,
    );
    done = end;
  }
  return [...pieces, text.slice(done)];
}

/** Markdown's `pre`. HiveQL opens in a worksheet, an `output` block is only shown, and all else can be copied. */
export function CodeBlock({ node }: ExtraProps): ReactNode {
  const code = node?.children[0];
  if (code?.type !== 'element') return null;
  const text = code.children
    .map((child) => (child.type === 'text' ? child.value : ''))
    .join('')
    .trimEnd();
  const language = String(code.properties.className).replace('language-', '');
  if (language === 'output')
    return (
      <pre className={styles.output} tabIndex={0} role="group" aria-label="Output">
        {text}
      </pre>
    );
  const fileName = /title="(.+?)"/.exec(code.data?.meta ?? '')?.[1];
  const isHiveQl = HIVEQL.test(language);
  return (
    <div className={styles.block}>
      {fileName && <p className={styles.fileName}>{fileName}</p>}
      <pre>{isHiveQl ? coloured(text) : text}</pre>
      {isHiveQl && !fileName ? (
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

import { type MouseEvent, memo, type ReactNode, useCallback } from 'react';
import type { Span } from '../../../engine/errors.ts';
import { withUnixLineEnds } from '../../../notebook/notebook.ts';
import { ColoredCode } from '../../../ui/editor/ColoredCode.tsx';
import { HIVEQL } from '../../workbench/hiveql.ts';
import { Prose } from '../../workbench/Prose.tsx';
import type { NotebookController } from './notebook-controller.ts';
import styles from './notebooks.module.css';
import type { StoredCell } from './notebooks.ts';

export const QUERY_PLACEHOLDER = 'Type or paste HiveQL here';

interface Props {
  readonly cell: StoredCell;
  readonly controller: NotebookController;
  /** Present while the cell is being edited. */
  readonly editorElement?: HTMLElement;
}

const FormattedText = memo(Prose);

/** Where a click has put the caret in code that is drawn one line to an element. Else at the end. */
function clickedSpan(code: HTMLElement, text: string): Span {
  function offsetOf(node: Node | null | undefined, within = 0): number {
    const lines = [...code.children];
    const at = lines.findIndex((line) => node && line.contains(node));
    if (at < 0) return text.length;
    const before = new Range();
    before.setStart(lines[at]!, 0);
    before.setEnd(node!, within);
    return lines
      .slice(0, at)
      .reduce((sum, line) => sum + line.textContent.length + 1, before.toString().length);
  }
  const selection = getSelection();
  const ends = [
    offsetOf(selection?.anchorNode, selection?.anchorOffset),
    offsetOf(selection?.focusNode, selection?.focusOffset),
  ];
  return { start: Math.min(...ends), end: Math.max(...ends) };
}

export function QuerySource({
  cell: { id, text },
  controller,
  editorElement,
  isNear,
}: Props & { readonly isNear: boolean }): ReactNode {
  const takeEditor = useCallback(
    (holder: HTMLDivElement | null) => holder?.append(editorElement!),
    [editorElement],
  );
  if (editorElement) return <div key="editor" ref={takeEditor} />;
  return (
    <div
      className={styles.code}
      data-placeholder={text === '' ? QUERY_PLACEHOLDER : undefined}
      onClick={({ currentTarget }) => controller.edit(id, clickedSpan(currentTarget, text))}
    >
      <ColoredCode text={text} language={isNear ? HIVEQL : undefined} />
    </div>
  );
}

export function TextSource({ cell: { id, text }, controller, editorElement }: Props): ReactNode {
  const isEmpty = text.trim() === '';
  const edit = ({ target }: MouseEvent): unknown =>
    (target as Element).closest('a, button') ?? controller.edit(id);
  if (!editorElement) {
    return (
      <div className={styles.text} onDoubleClick={edit} onClick={isEmpty ? edit : undefined}>
        {isEmpty ? (
          <p className={styles.empty}>Empty text. Click to write.</p>
        ) : (
          <FormattedText>{text}</FormattedText>
        )}
      </div>
    );
  }
  return (
    <div className={styles.markdown} data-text={text}>
      <textarea
        data-markdown
        aria-label="Markdown"
        placeholder="Write Markdown here"
        rows={2}
        value={text}
        onChange={({ target }) => controller.change(id, { text: withUnixLineEnds(target.value) })}
      />
    </div>
  );
}

import { type ReactNode, useDeferredValue, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { SearchField } from '../../ui/SearchField.tsx';
import { FIRST_LAB } from '../workbench/lab.ts';
import { hrefTo, navigate, type ViewProps } from '../workbench/navigation.ts';
import { ANCHOR_PREFIX, Article } from './Article.tsx';
import styles from './ManualView.module.css';
import { type Page, PAGES } from './pages.ts';
import { type Hit, searchManual } from './search.ts';
import { sectionsOf } from './sections.ts';

const MOST_HITS = 30;

function Contents({ current, path }: { readonly current?: Page; readonly path: string }): ReactNode {
  const sections = useMemo(
    () => (current ? sectionsOf(current).filter(({ depth }) => depth === 2) : []),
    [current],
  );
  return (
    <nav aria-label="Pages of the manual" className={styles.contents}>
      {PAGES.map((page) => (
        <div key={page.name}>
          <a href={hrefTo('manual', `/${page.name}`)} aria-current={page === current ? 'page' : undefined}>
            {page.title}
          </a>
          {page === current &&
            sections.map((section) => (
              <a
                key={section.path}
                href={hrefTo('manual', section.path)}
                className={styles.section}
                aria-current={section.path === path ? 'location' : undefined}
              >
                {section.heading}
              </a>
            ))}
        </div>
      ))}
    </nav>
  );
}

function FrontPage({ missing }: { readonly missing?: string }): ReactNode {
  return (
    <>
      <h2>Manual</h2>
      <p className={styles.lead}>
        {missing ? `There is no page “${missing}”.` : 'Most pages start with an example to run.'} If Hive is
        new to you, begin with <a href={FIRST_LAB}>a lab of ten minutes</a>.
      </p>
      <ul className={styles.cards}>
        {PAGES.map(({ name, title, about }) => (
          <li key={name}>
            <a href={hrefTo('manual', `/${name}`)}>
              <strong>{title}</strong>
              <span>{about}</span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

function Hits({
  hits,
  onChoose,
}: {
  readonly hits: readonly Hit[];
  readonly onChoose: () => void;
}): ReactNode {
  if (hits.length === 0)
    return (
      <p role="status" className={styles.lead}>
        Nothing in the manual matches. Try another word, or fewer.
      </p>
    );
  return (
    <ul className={styles.hits} aria-label="Found in the manual">
      {hits.map(({ path, page, heading, excerpt }) => (
        <li key={path}>
          <a href={hrefTo('manual', path)} onClick={onChoose}>
            <strong>{heading}</strong> <small>{page.title}</small>
            <span>{excerpt.map((piece, at) => (at % 2 === 1 ? <mark key={at}>{piece}</mark> : piece))}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** `#/manual/terminal/python` is the heading Python in docs/terminal.md. */
export function ManualView({ path }: ViewProps): ReactNode {
  const [, name, anchor] = path.split('/');
  const page = PAGES.find((each) => each.name === name);
  // A search ends when the reader goes elsewhere.
  const [typed, setTyped] = useState({ path, query: '' });
  if (typed.path !== path) setTyped({ path, query: '' });
  const setQuery = (query: string): void => setTyped({ path, query });
  const sought = useDeferredValue(typed.query.trim());
  const hits = useMemo(() => (sought ? searchManual(sought, MOST_HITS) : undefined), [sought]);

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const area = scroller.current!;
    const show = (): void => {
      const heading = anchor && !hits ? document.getElementById(ANCHOR_PREFIX + anchor) : null;
      area.scrollTop +=
        (heading ?? area.firstElementChild!).getBoundingClientRect().top - area.getBoundingClientRect().top;
    };
    show();
    // A picture above the heading moves it when it arrives.
    if (anchor) area.addEventListener('load', show, true);
    return () => area.removeEventListener('load', show, true);
  }, [page, anchor, hits]);

  function openFirst(): void {
    const [first] = searchManual(typed.query, 1);
    if (!first) return;
    setQuery('');
    navigate('manual', first.path);
  }

  return (
    <div className={styles.frame}>
      <div className={styles.manual}>
        <div className={styles.side}>
          <div className={styles.search}>
            {page && <a href={hrefTo('manual')}>All pages</a>}
            <SearchField
              label="Search the manual"
              value={typed.query}
              onChange={setQuery}
              onSubmit={openFirst}
            />
          </div>
          <Contents current={page} path={path} />
        </div>
        <div ref={scroller} className={styles.scroller}>
          <div className={styles.page}>
            {hits && <Hits hits={hits} onChoose={() => setQuery('')} />}
            <div hidden={hits !== undefined}>
              {page ? <Article page={page} /> : <FrontPage missing={name} />}
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}

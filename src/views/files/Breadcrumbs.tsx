import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Breadcrumb, Link, Breadcrumbs as Trail } from 'react-aria-components';
import { joinPath, namesOf, rootOf } from '../../engine/file-system.ts';
import styles from './FilesView.module.css';

interface BreadcrumbsProps {
  readonly path: string;
  readonly onOpen: (path: string) => void;
}

export function Breadcrumbs({ path, onOpen }: BreadcrumbsProps): ReactNode {
  const steps = [{ name: rootOf(path), path: rootOf(path) }];
  for (const name of namesOf(path)) steps.push({ name, path: joinPath(steps.at(-1)!.path, name) });
  return (
    <Trail aria-label="Path" className={styles.trail}>
      {steps.map((step, index) => (
        <Breadcrumb key={step.path}>
          {index > 0 && <ChevronRight />}
          <Link onPress={() => onOpen(step.path)}>{step.name}</Link>
        </Breadcrumb>
      ))}
    </Trail>
  );
}

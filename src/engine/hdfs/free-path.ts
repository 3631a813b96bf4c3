import type { Hdfs } from './hdfs.ts';
import { joinPath, nameOf, parentOf } from './path.ts';

/** `a_copy_1.csv` for `a.csv`, as Hive names a file that is loaded twice. */
export function copyPath(path: string, copy: number): string {
  const name = nameOf(path);
  const dot = name.indexOf('.', 1);
  const [stem, extension] = dot < 0 ? [name, ''] : [name.slice(0, dot), name.slice(dot)];
  return joinPath(parentOf(path), `${stem}_copy_${copy}${extension}`);
}

/** The wanted path or, if that is taken, its first copy that is not. */
export function freePath(hdfs: Hdfs, wanted: string): string {
  let path = wanted;
  for (let copy = 1; hdfs.stat(path); copy++) path = copyPath(wanted, copy);
  return path;
}

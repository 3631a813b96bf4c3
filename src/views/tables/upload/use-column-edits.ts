import { useMemo, useState } from 'react';
import type { ColumnEdits } from '../../../connection/imports.ts';

type EditsByName = ReadonlyMap<string, ColumnEdits[number]>;

const NO_EDITS: ColumnEdits = [];

interface ColumnEditing {
  readonly edits: ColumnEdits;
  readonly setEdits: (edits: ColumnEdits) => void;
  readonly clear: () => void;
  /** Call it while rendering, with the names that the file now gives its columns. */
  readonly follow: (ownNames: readonly string[] | undefined) => void;
}

function withEdits(known: EditsByName, names: readonly string[], edits: ColumnEdits): EditsByName {
  return new Map([...known, ...names.flatMap((name, at) => (edits[at] ? [[name, edits[at]] as const] : []))]);
}

/** The user's names and types. Each stays with its column when an option adds, removes or renames columns. */
export function useColumnEdits(): ColumnEditing {
  const [names, setNames] = useState<readonly string[]>([]);
  const [byName, setByName] = useState<EditsByName>(new Map());
  const edits = useMemo(
    () => (byName.size > 0 ? names.map((name) => byName.get(name)) : NO_EDITS),
    [names, byName],
  );
  return {
    edits,
    setEdits: (changed) => setByName(withEdits(byName, names, changed)),
    clear: () => setByName(new Map()),
    follow(ownNames) {
      if (!ownNames || ownNames.join() === names.join()) return;
      // As many columns as before are the same ones, under another header.
      if (ownNames.length === names.length) setByName(withEdits(byName, ownNames, edits));
      setNames(ownNames);
    },
  };
}

const MAX_NAME_LENGTH = 120;

function identifierOf(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('%', ' percent ')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/^_|_$/g, '');
}

/** Distinct names of letters, digits and underscores. A column without a heading is numbered, as Ambari does it. */
export function columnNames(headings: readonly string[]): string[] {
  const wanted = headings.map((heading, at) =>
    (identifierOf(heading) || `column${at + 1}`).replace(/^\d/, 'c_$&'),
  );
  const taken = new Set(wanted);
  const given = new Set<string>();
  return wanted.map((name) => {
    let free = name;
    for (let copy = 2; given.has(name) && taken.has(free); copy++) free = `${name}_${copy}`;
    taken.add(free);
    given.add(name);
    return free;
  });
}

/** `Sales 2024.csv.gz` gives `sales_2024`. Unlike a column's name, a table's must be ASCII. */
export function tableNameFor(fileName: string): string {
  const stem = fileName.replace(/(\.\w+)?(\.(gz|bz2|zst|lz4|snappy|deflate))?$/i, '');
  const name = identifierOf(stem.normalize('NFD').replace(/\p{M}/gu, '').replace(/\W/g, ' '));
  return name.replace(/^\d/, 't_$&') || 'uploaded';
}

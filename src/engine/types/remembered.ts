const CAPACITY = 256;

/** Prepares a pattern, format or zone once, whether it is a constant or comes from a column. */
export function remembered<Prepared>(prepare: (source: string) => Prepared): (source: string) => Prepared {
  const known = new Map<string, Prepared>();
  let lastSource: string | undefined;
  let last: Prepared;
  return (source) => {
    if (source === lastSource) return last;
    if (!known.has(source)) {
      if (known.size === CAPACITY) known.clear();
      known.set(source, prepare(source));
    }
    lastSource = source;
    return (last = known.get(source)!);
  };
}

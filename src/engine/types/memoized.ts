/** Memoises a function of one text, such as the compiling of a pattern, a format or a time zone. */
export function memoized<Prepared>(
  prepare: (source: string) => Prepared,
  capacity = 256,
): (source: string) => Prepared {
  const known = new Map<string, Prepared>();
  let lastSource: string | undefined;
  let last: Prepared;

  function lookUp(source: string): Prepared {
    if (known.size > capacity) known.clear();
    if (!known.has(source)) known.set(source, prepare(source));
    return known.get(source)!;
  }

  return (source) => {
    if (source !== lastSource) last = capacity > 1 ? lookUp(source) : prepare(source);
    lastSource = source;
    return last;
  };
}

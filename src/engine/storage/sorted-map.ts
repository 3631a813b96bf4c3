/**
 * An immutable map in key order; `undefined` is the empty one. An update shares all but one path with the
 * map before it, which is what makes snapshots free. It is a treap: random priorities keep it shallow.
 */
export type SortedMap<T> = Node<T> | undefined;

interface Node<T> {
  readonly key: string;
  readonly value: T;
  readonly priority: number;
  readonly left: SortedMap<T>;
  readonly right: SortedMap<T>;
}

export function lookUp<T>(map: SortedMap<T>, key: string): T | undefined {
  let node = map;
  while (node && node.key !== key) node = key < node.key ? node.left : node.right;
  return node?.value;
}

export function withKey<T>(map: SortedMap<T>, key: string, value: T): Node<T> {
  if (!map) return { key, value, priority: Math.random(), left: undefined, right: undefined };
  if (key === map.key) return { key, value, priority: map.priority, left: map.left, right: map.right };
  if (key < map.key) {
    const left = withKey(map.left, key, value);
    return left.priority > map.priority
      ? branch(left, left.left, branch(map, left.right, map.right))
      : branch(map, left, map.right);
  }
  const right = withKey(map.right, key, value);
  return right.priority > map.priority
    ? branch(right, branch(map, map.left, right.left), right.right)
    : branch(map, map.left, right);
}

export function withoutKey<T>(map: SortedMap<T>, key: string): SortedMap<T> {
  if (!map) return undefined;
  if (key === map.key) return join(map.left, map.right);
  return key < map.key
    ? branch(map, withoutKey(map.left, key), map.right)
    : branch(map, map.left, withoutKey(map.right, key));
}

export function forEachEntry<T>(map: SortedMap<T>, visit: (key: string, value: T) => void): void {
  for (let node = map; node; node = node.right) {
    forEachEntry(node.left, visit);
    visit(node.key, node.value);
  }
}

function join<T>(low: SortedMap<T>, high: SortedMap<T>): SortedMap<T> {
  if (!low || !high) return low ?? high;
  return low.priority > high.priority
    ? branch(low, low.left, join(low.right, high))
    : branch(high, join(low, high.left), high.right);
}

function branch<T>({ key, value, priority }: Node<T>, left: SortedMap<T>, right: SortedMap<T>): Node<T> {
  return { key, value, priority, left, right };
}

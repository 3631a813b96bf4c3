/** Moves the value that sorting would put at `place` there, with none greater before it and none less after: Hoare's FIND. */
export function select(values: Float64Array, place: number): number {
  let [low, high] = [0, values.length - 1];
  for (let round = 1; low < high; round++) {
    // A scattered choice keeps sorted and sawtooth input from being the worst case.
    const pivot = values[low + ((Math.imul(round + low + high, 0x9e3779b1) >>> 1) % (high - low + 1))]!;
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const value = values[left]!;
      values[left++] = values[right]!;
      values[right--] = value;
    }
    if (place <= right) high = right;
    else if (place >= left) low = left;
    else break;
  }
  return values[place]!;
}

/** The least of the values after `place`. */
export function leastAfter(values: Float64Array, place: number): number {
  let least = Infinity;
  for (let at = place + 1; at < values.length; at++) if (values[at]! < least) least = values[at]!;
  return least;
}

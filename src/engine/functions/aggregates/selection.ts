/** Moves the values below the pivot to the front of a range, with no branch to mispredict. Returns where they end. */
function partition(values: Float64Array, low: number, high: number, pivot: number, orEqual: number): number {
  let front = low;
  for (let at = low; at < high; at++) {
    const value = values[at]!;
    values[at] = values[front]!;
    values[front] = value;
    front += Number(value < pivot) | (orEqual & Number(value === pivot));
  }
  return front;
}

/** Quickselect: moves the value that sorting would put at `place` there, with none greater before it and none less after. */
export function select(values: Float64Array, place: number): number {
  let [low, high] = [0, values.length];
  for (let round = 1; high - low > 1; round++) {
    // A scattered choice keeps sorted and sawtooth input from being the worst case.
    const pivot = values[low + ((Math.imul(round + low + high, 0x9e3779b1) >>> 1) % (high - low))]!;
    const below = partition(values, low, high, pivot, 0);
    if (place < below) high = below;
    else if (below > low) low = below;
    else {
      // The pivot is the least value, so its copies are set apart to make progress.
      low = partition(values, low, high, pivot, 1);
      if (place < low) break;
    }
  }
  return values[place]!;
}

/** The least of the values after `place`. */
export function leastAfter(values: Float64Array, place: number): number {
  let least = Infinity;
  for (let at = place + 1; at < values.length; at++) if (values[at]! < least) least = values[at]!;
  return least;
}

/** As much of a grid as says where its walls are. */
export interface Walls {
  readonly width: number;
  /** A copy, row by row, with 0 for a wall. */
  weights(): Float64Array;
}

/** The most open cells that are joined by their sides, as indices in the order in which they are found. */
export function largestRegion(grid: Walls): Uint32Array {
  const { width } = grid;
  const unseen = grid.weights();
  // Each region follows the last in the queue.
  const queue = new Uint32Array(unseen.length);
  let [largest, end] = [queue.subarray(0, 0), 0];
  const visit = (at: number) => {
    if (!unseen[at]) return;
    unseen[at] = 0;
    queue[end++] = at;
  };
  for (let seed = 0; seed < unseen.length; seed++) {
    const start = end;
    visit(seed);
    for (let next = start; next < end; next++) {
      const at = queue[next] as number;
      if (at % width > 0) visit(at - 1);
      if ((at + 1) % width > 0) visit(at + 1);
      if (at >= width) visit(at - width);
      visit(at + width);
    }
    if (end - start > largest.length) largest = queue.subarray(start, end);
  }
  return largest;
}

export function cellAt({ width }: Walls, index: number): [number, number] {
  return [index % width, Math.floor(index / width)];
}

// The plain twin of the kernels as they are shipped: Dijkstra's search over cells and headings.

const WAYS = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];
const KNIGHT = [
  [1, 2],
  [2, 1],
  [-1, 2],
  [-2, 1],
  [1, -2],
  [2, -1],
  [-1, -2],
  [-2, -1],
];

/** A binary heap of [cost, ...state]. */
class Queue {
  items = [];

  push(item) {
    let place = this.items.length;
    for (; place > 0 && this.items[(place - 1) >> 1][0] > item[0]; place = (place - 1) >> 1) {
      this.items[place] = this.items[(place - 1) >> 1];
    }
    this.items[place] = item;
  }

  pop() {
    const { items } = this;
    const [first, last] = [items[0], items.pop()];
    let place = 0;
    for (let child = 1; child < items.length; place = child, child = 2 * child + 1) {
      if (items[child + 1]?.[0] < items[child][0]) child++;
      if (items[child][0] >= last[0]) break;
      items[place] = items[child];
    }
    if (items.length > 0) items[place] = last;
    return first;
  }
}

/** The cost from `from` to each cell. Jumps go only with free turns. */
export function plainCosts({ width, height, weights, arrows }, from, options) {
  const { turn = 0, diagonal = false, jumps = 0 } = options;
  const weight = (x, y) =>
    x >= 0 && y >= 0 && x < width && y < height ? weights[y * width + x] : 0;
  const headings = [0, 1, 2, 3, 4, 5, 6, 7].filter((heading) => diagonal || heading % 2 === 0);
  const [costs, settled, queue] = [
    new Float64Array(width * height).fill(Infinity),
    new Set(),
    new Queue(),
  ];
  for (const heading of headings) queue.push([0, ...from, heading, jumps]);
  while (queue.items.length > 0) {
    const [cost, x, y, facing, left] = queue.pop();
    const cell = y * width + x;
    const state = (cell * 8 + (turn > 0 ? facing : 0)) * 8 + left;
    if (settled.has(state)) continue;
    settled.add(state);
    costs[cell] = Math.min(costs[cell], cost);
    for (const heading of headings.filter((it) => !arrows?.[cell] || arrows[cell] === it + 1)) {
      const [dx, dy] = WAYS[heading];
      if (!weight(x + dx, y + dy) || !weight(x + dx, y) || !weight(x, y + dy)) continue;
      const eighths = Math.min((heading - facing + 8) % 8, (facing - heading + 8) % 8);
      const price = (turn * eighths) / 2 + weight(x + dx, y + dy) * Math.hypot(dx, dy);
      queue.push([cost + price, x + dx, y + dy, heading, left]);
    }
    for (const [dx, dy] of left > 0 ? KNIGHT : []) {
      const price = weight(x + dx, y + dy);
      if (price) queue.push([cost + price, x + dx, y + dy, facing, left - 1]);
    }
  }
  return costs;
}

/** Maps for the examples. */

import { randomFrom } from "./random.js";
import { drawnMap, type MapWork } from "./work.js";

/** Blocks between streets that grow narrower as they branch, cut by a river with a few bridges. */
export function city(side: number): MapWork {
  const [walls, random] = [new Uint8Array(side * side), randomFrom(7)];
  const build = (left: number, top: number, width: number, height: number): void => {
    const longer = Math.max(width, height);
    if (longer < 30 + random(40)) {
      if (random(12) === 0) return;
      for (let y = top; y < top + height; y++)
        walls.fill(1, y * side + left, y * side + left + width);
      return;
    }
    const street = 4 + Math.floor(longer / 110);
    const first = Math.floor(((longer - street) * (30 + random(41))) / 100);
    const [skip, second] = [first + street, longer - first - street];
    if (width > height) {
      build(left, top, first, height);
      build(left + skip, top, second, height);
    } else {
      build(left, top, width, first);
      build(left, top + skip, width, second);
    }
  };
  build(6, 6, side - 12, side - 12);
  return drawnMap("city.txt", [side, side], (x, y) => {
    const fromRiver = Math.abs(
      y - side * (0.3 + (0.35 * x) / side + 0.09 * Math.sin((7 * x) / side)),
    );
    if (fromRiver < 22) return Math.floor(x / 12) % 24 !== 6;
    return fromRiver > 32 && walls[y * side + x] === 1;
  });
}

/** Racks of 8 × 2 cells between aisles two cells wide, with an open floor at each end. */
export function warehouse(across: number, down: number): MapWork {
  const [floor, width] = [6, 10 * across + 10];
  return drawnMap(
    "warehouse.txt",
    [width, 4 * down + 2],
    (x, y) => x >= floor && x < width - floor && (x - floor) % 10 < 8 && y % 4 >= 2,
  );
}

import * as v from "valibot";
import type { Cell } from "#page/panel.js";

export type { Cell };

const LONGEST_SIDE = 1 << 20;

function isCell(value: unknown): boolean {
  const isPlace = (at: number) => Number.isInteger(at) && at >= 0 && at < LONGEST_SIDE;
  return Array.isArray(value) && value.length === 2 && isPlace(value[0]) && isPlace(value[1]);
}

export const cellShape = v.custom<Cell>(isCell);

/** Work is checked at each change, and a schema for each item would be too slow for a long list. */
export const cellsShape = v.custom<readonly Cell[]>((it) => Array.isArray(it) && it.every(isCell));

export function isSameCell(one: Cell | undefined, other: Cell | undefined): boolean {
  return one?.[0] === other?.[0] && one?.[1] === other?.[1];
}

/** The index of the nearest of `cells` within `reach`, or -1. */
export function nearest(cells: readonly Cell[], [x, y]: Cell, reach: number): number {
  let [best, least] = [-1, reach];
  cells.forEach((cell, index) => {
    const distance = Math.hypot(cell[0] - x, cell[1] - y);
    if (distance < least || (best < 0 && distance === least)) [best, least] = [index, distance];
  });
  return best;
}

/** The cells after `from` up to `to`. Each shares a side with the last, so a wall of them is tight. */
export function* line(from: Cell, to: Cell): Generator<Cell> {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const [width, height] = [Math.abs(across), Math.abs(down)];
  for (let x = 0, y = 0; x < width || y < height; ) {
    if ((2 * x + 1) * height < (2 * y + 1) * width) x++;
    else y++;
    yield [from[0] + x * Math.sign(across), from[1] + y * Math.sign(down)];
  }
}

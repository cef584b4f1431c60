import { type Cell, isSameCell, line } from "../board/cells.js";
import type { Stroke } from "./work.js";

/** What is left to paint after `done`, or null if some of that has been taken back. */
export function strokesSince(done: readonly Stroke[], all: readonly Stroke[]): Stroke[] | null {
  const [last, rest] = [done.at(-1), all.slice(done.length)];
  if (!last) return rest;
  const same = all[done.length - 1];
  const goesOn =
    same?.ink === last.ink &&
    same.size === last.size &&
    last.points.every((point, index) => isSameCell(point, same.points[index]));
  if (!goesOn || done.some((stroke, index) => stroke !== last && stroke !== all[index]))
    return null;
  if (same.points.length === last.points.length) return rest;
  return [{ ...same, points: same.points.slice(Math.max(last.points.length - 1, 0)) }, ...rest];
}

/** The top left cell of the brush, at each step of its way. */
export function* cornersOf({ points, size }: Stroke): Generator<Cell> {
  const back = Math.floor((size - 1) / 2);
  for (const [index, point] of points.entries()) {
    const before = points[index - 1];
    for (const [x, y] of before ? line(before, point) : [point]) yield [x - back, y - back];
  }
}

/** Those that it covers on a map of this size, each once. */
export function cellsOf(stroke: Stroke, width: number, height: number): Cell[] {
  const covered = new Set<number>();
  for (const [left, top] of cornersOf(stroke)) {
    for (let y = Math.max(top, 0); y < Math.min(top + stroke.size, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + stroke.size, width); x++) {
        covered.add(y * width + x);
      }
    }
  }
  return Array.from(covered, (index) => [index % width, Math.floor(index / width)]);
}

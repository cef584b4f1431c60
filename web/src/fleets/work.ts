import * as v from "valibot";
import { cellShape, cellsShape } from "../board/cells.js";
import { amount, count, mapShape, SIDES, toggle } from "../maps/work.js";

export const MOST_ROBOTS = 10_000;
export const DEFAULT_TICKS = 200;
/** A quarter of the library's, so that a run is there to be watched in a moment. */
export const DEFAULT_TICK_MS = 5;

const robotShape = v.strictObject({
  start: cellShape,
  goal: cellShape,
  facing: v.optional(v.picklist(SIDES)),
});

export const shape = v.strictObject({
  map: mapShape,
  robots: v.pipe(
    v.array(robotShape),
    v.check((robots) => robots.length <= MOST_ROBOTS, `there may be ${MOST_ROBOTS} robots at most`),
  ),
  /** Only the first so many take part. */
  count,
  rotate: toggle,
  seed: count,
  mode: v.picklist(["plan", "tasks"]),
  /** How long to improve the first plan for, if at all. */
  seconds: amount,
  /** With none, they are drawn at random. */
  tasks: v.optional(cellsShape),
  ticks: count,
  tickMs: amount,
});

export type Robot = v.InferOutput<typeof robotShape>;
export type Work = v.InferOutput<typeof shape>;

export function takingPart({ robots, count }: Work): Robot[] {
  return count === undefined ? robots : robots.slice(0, count);
}

import * as v from "valibot";
import { cellShape, cellsShape } from "../board/cells.js";
import { amount, count, mapShape, toggle } from "../maps/work.js";
import { textShape } from "../work/format.js";

export const HEADINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"] as const;

const heading = v.optional(v.picklist(HEADINGS));

/** Each of these three holds options of the package. */
const movementShape = v.strictObject({
  step: amount,
  turn: amount,
  reverse: v.optional(v.union([amount.wrapped, v.literal("never")])),
  backing: amount,
  facing: heading,
  arrive: heading,
  fewestTurns: toggle,
  diagonal: toggle,
  corners: v.optional(v.picklist([1, 2])),
  diagonalCost: amount,
  size: count,
  footprint: textShape("a footprint"),
  minRun: count,
  maxRun: count,
  jumps: count,
  breaks: count,
});

const routeShape = v.strictObject({
  within: amount,
  near: toggle,
  openEnds: toggle,
  anyOrder: toggle,
  smooth: toggle,
  allBest: toggle,
  actions: toggle,
});

const fieldShape = v.strictObject({ maxCost: amount });

const endsShape = v.strictObject({
  from: cellShape,
  to: v.pipe(
    cellsShape,
    v.check((goals) => goals.length > 0, "a route needs a goal"),
  ),
  via: cellsShape,
});

export const shape = v.strictObject({
  map: mapShape,
  /** In cells. Until they are moved, they are those that the map marks, or else are chosen. */
  ends: v.optional(endsShape),
  /** A field is to the goals, and a reach is the field from the start. */
  show: v.picklist(["route", "field", "reach"]),
  movement: movementShape,
  route: routeShape,
  field: fieldShape,
});

export type Ends = v.InferOutput<typeof endsShape>;
export type Movement = v.InferOutput<typeof movementShape>;
export type Work = v.InferOutput<typeof shape>;

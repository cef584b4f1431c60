/** The inputs and outputs of the two commands that answer both with a picture and without. */

import { cell, coordinates, optionsJson, pairs } from "./arguments.js";
import type { Input } from "./instance.js";
import type { Cell, Cells, FieldOptions, RouteOptions } from "./options.js";
import type { Field, Route } from "./results.js";

const LISTS = ["path", "best_cells", "waypoints"] as const;

export function routeInputs(from: Cell, to: Cells, options: RouteOptions): Input[] {
  const goals = coordinates("the goal", to);
  const ends = new Float64Array(2 + goals.length);
  ends.set(cell("the start", from));
  ends.set(goals, 2);
  return [optionsJson(options, { paths: true }), ends];
}

/** The last output is the route, with the number of an earlier one for each list of cells. */
export function routeOf(outputs: unknown[]): Route | null {
  const route = outputs.at(-1) as Record<string, unknown>;
  if (route.cost === null) return null;
  for (const name of LISTS) {
    const number = route[name];
    if (typeof number === "number") route[name] = pairs(outputs[number] as ArrayLike<number>);
  }
  return route as unknown as Route;
}

/** The goals of a field, or its one start. */
export type FieldEnds = Cells | { from: Cell };

export function fieldInputs(ends: FieldEnds, options: FieldOptions): Input[] {
  const isOutward = typeof ends === "object" && ends !== null && "from" in ends;
  const [from, to] = isOutward ? [[cell("the start", ends.from)], []] : [[], ends];
  return [optionsJson(options), coordinates("the start", from), coordinates("the goal", to)];
}

export function fieldOf([summary, costs]: unknown[]): Field {
  return { ...(summary as Field), costs: costs as Float64Array };
}

/** The inputs and outputs of the two commands that answer both with a picture and without. */

import { cell, coordinates, optionsJson, pairs } from "./arguments.js";
import { refuse } from "./error.js";
import type { Input } from "./instance.js";
import type { Cell, Cells, FieldOptions, RouteOptions } from "./options.js";
import type { Field, Route } from "./results.js";

/** The key of a callback that hears when drawing begins. The playground times a search by it. */
export const SEARCHED = Symbol("searched");

const LISTS = ["path", "best_cells", "waypoints"] as const;
const FEW_CELLS = 64;

export function routeInputs(from: Cell, to: Cells, options: RouteOptions): Input[] {
  const goals = coordinates("the goal", to);
  const ends = new Float64Array(2 + goals.length);
  ends.set(cell("the start", from));
  ends.set(goals, 2);
  return [optionsJson(options, { defaults: { paths: true } }), ends];
}

/** The last output is the route, with the number of an earlier one for each list of cells. */
export function routeOf(outputs: unknown[]): Route | null {
  const route = outputs.at(-1) as Record<string, unknown>;
  if (route.cost === null) return null;
  const cells = outputs[route.path as number];
  for (const name of LISTS) {
    const number = route[name];
    if (typeof number === "number") setCells(route, name, outputs[number] as ArrayLike<number>);
  }
  return Object.defineProperty(route, "cells", { value: cells }) as unknown as Route;
}

/** A long list takes longer to make than its route does to find, so it is made when it is first read. */
function setCells(route: Record<string, unknown>, name: string, numbers: ArrayLike<number>): void {
  if (numbers.length <= 2 * FEW_CELLS) {
    route[name] = pairs(numbers);
    return;
  }
  let list: unknown;
  Object.defineProperty(route, name, {
    get: () => (list ??= pairs(numbers)),
    set(other) {
      list = other;
    },
  });
}

/** The goals of a field, or its one start. */
export type FieldEnds = Cells | { from: Cell };

export function fieldInputs(ends: FieldEnds, options: FieldOptions): Input[] {
  const isOutward = typeof ends === "object" && ends !== null && "from" in ends;
  if (isOutward && Object.keys(ends).length > 1)
    refuse("a field has goals or a start; give `{ from }` alone");
  const [from, to] = isOutward ? [[cell("the start", ends.from)], []] : [[], ends];
  return [optionsJson(options), coordinates("the start", from), coordinates("the goal", to)];
}

export function fieldOf([summary, costs]: unknown[]): Field {
  return { ...(summary as Field), costs: costs as Float64Array };
}

/** The inputs and outputs of the two commands that answer both with a picture and without. */

import { cell, coordinates, isTypedArray, optionsJson, pairs } from "./arguments.js";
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

/** Where a route keeps each long list, as numbers until it is read. */
const KEPT = Symbol("lists");
type Keeper = { [KEPT]: Record<string, unknown> };

/**
 * A long list is an array for each cell, and often not wanted, so it is made when it is first read.
 * All routes share these accessors: one of a route's own would keep its lists until a full collection.
 */
const ON_DEMAND = LISTS.map((name) => ({
  get(this: Keeper) {
    const kept = this[KEPT];
    if (isTypedArray(kept[name])) kept[name] = pairs(kept[name]);
    return kept[name];
  },
  set(this: Keeper, list: unknown) {
    this[KEPT][name] = list;
  },
}));

/** The last output is the route, with the number of an earlier one for each list of cells. */
export function routeOf(outputs: unknown[]): Route | null {
  const route = outputs.at(-1) as Record<string, unknown>;
  if (route.cost === null) return null;
  const kept: Keeper[typeof KEPT] = {};
  Object.defineProperty(route, KEPT, { value: kept });
  Object.defineProperty(route, "cells", { value: outputs[route.path as number] });
  LISTS.forEach((name, index) => {
    const numbers = outputs[route[name] as number] as ArrayLike<number> | undefined;
    if (numbers && numbers.length > 2 * FEW_CELLS) {
      kept[name] = numbers;
      Object.defineProperty(route, name, ON_DEMAND[index] as PropertyDescriptor);
    } else if (numbers) {
      route[name] = pairs(numbers);
    }
  });
  return route as unknown as Route;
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

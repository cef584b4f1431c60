/** Maps from files, and pictures of routes and fields. */

import { optionsJson } from "./arguments.js";
import { type Source, sourceInputs } from "./files.js";
import { type FileOptions, full, heldOf, hooksOf } from "./full.js";
import { Grid } from "./grid.js";
import type { Input } from "./instance.js";
import type { Callbacks, Cell, Cells, FieldOptions, RouteOptions } from "./options.js";
import { Picture } from "./picture.js";
import {
  type FieldEnds,
  fieldInputs,
  fieldOf,
  routeInputs,
  routeOf,
  SEARCHED,
} from "./questions.js";
import type { Field, Route } from "./results.js";

/** How to read a map. A string that names a file is a path among the `files`. */
export interface MapOptions extends FileOptions {
  /** The kind of map, if its content misleads. */
  format?: "text" | "numbers" | "movingai" | "image" | "ros" | "editor";
  /** A numeric map holds the weight of each cell, and 0 is a wall. */
  weights?: boolean;
  /** A `.npy` file with a factor for each direction and cell. */
  moves?: string;
  /** A file whose rows `sx,sy,gx,gy,cost` are one-way moves. */
  links?: string;
  /** ROS: positions and lengths are in metres, in the map's frame. */
  metres?: boolean;
  /** ROS: closes the cells within so many metres of a wall. */
  radius?: number;
  /** ROS: weighs cells by Nav2's inflation cost. */
  inflation?: readonly [radius: number, scaling: number];
  /** ROS: the descriptions of Nav2 keepout masks. */
  keepout?: string | readonly string[];
  /** ROS: the description of a Nav2 speed mask. */
  speed?: string;
  /** ROS: opens the unknown cells. */
  unknown?: boolean;
  /** ROS: whose reading of pixels to follow. */
  nav2?: "jazzy" | "humble";
  /** Tiled, LDtk: the rules file that says what the tiles mean. */
  rules?: string;
  /** Tiled, LDtk: one-way cells and teleporters act as they do in `check`. */
  asPlayed?: boolean;
  /** LDtk: the level to read, if the project holds several. */
  level?: string;
}

/** Reads a map of any kind: text, numbers, `.npy`, an image, Moving AI, ROS, Tiled or LDtk. */
export function loadGrid(map: Source, options: MapOptions = {}): Grid {
  const inputs = ["load", optionsJson(options, { own: ["files"] }), ...sourceInputs(map)];
  return Grid.make(full, inputs, hooksOf(options));
}

/** Draws what {@link Grid.route} finds. */
export function drawRoute(
  grid: Grid,
  from: Cell,
  to: Cells,
  options: RouteOptions = {},
): Picture<Route | null> {
  return draw(grid, ["draw_route", ...routeInputs(from, to, options)], options, routeOf);
}

/** Draws what {@link Grid.field} finds, as a heat map. */
export function drawField(grid: Grid, ends: FieldEnds, options: FieldOptions = {}): Picture<Field> {
  return draw(grid, ["draw_field", ...fieldInputs(ends, options)], options, fieldOf);
}

function draw<Result>(
  grid: Grid,
  inputs: Input[],
  callbacks: Callbacks & { [SEARCHED]?: () => void },
  resultOf: (outputs: unknown[]) => Result,
): Picture<Result> {
  const outputs = heldOf(grid).call<unknown[]>(inputs, {
    ...callbacks,
    onProgress: callbacks[SEARCHED],
  });
  const held = full.hold(outputs.pop() as number);
  return new Picture(resultOf(outputs), held);
}

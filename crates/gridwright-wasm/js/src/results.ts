/** What routing gives. Fields are named as in the command line's JSON. */

/** A {@link Cell} that is the caller's to keep. */
export type Point = [x: number, y: number];

/** A route that was asked for with `paths: false`. It has `end` if that is not `to`. */
export type BriefRoute = Omit<Route, "path" | "cells" | "end" | "waypoints" | "length" | "poses"> &
  Partial<Pick<Route, "end" | "waypoints">>;

/** The object of `route --json`. */
export interface Route {
  from: Point;
  /** The goal that was chosen. */
  to: Point;
  cost: number;
  steps: number;
  turns: number;
  /** Every cell, with both ends. */
  path: Point[];
  /** The same as the x and y of each cell in turn, which is quicker. It is not enumerable. */
  readonly cells: Int32Array | Float64Array;
  /** The last cell, which is the goal unless `within` or `near` is given. */
  end: Point;
  /** Both ends and each corner. */
  waypoints: Point[];
  /** In cells, or in metres. */
  length: number;
  /** With `actions`: F forward, B back, R and L a quarter turn, r and l an eighth, U a half turn, J a jump, T a link. */
  actions?: string;
  /** With `allBest`. */
  best_cells?: Point[];
  /** On a map in metres. */
  poses?: [x: number, y: number, yaw: number][];
  /** With `anyOrder`: the stops as they are passed, counted from 0. */
  order?: number[];
  is_best_order?: boolean;
}

/** The answers to a batch. */
export interface Routes {
  /** For each query, or `Infinity` where there is no route. */
  costs: Float64Array;
  /** With `paths`: route `i` is `cells.subarray(offsets[i], offsets[i + 1])`. */
  offsets?: Int32Array;
  /** With `paths`: the x and y of each cell in turn. */
  cells?: Int32Array | Float64Array;
}

/** The object of `field --json`, with its table. */
export interface Field {
  to?: Point[];
  from?: Point;
  /** How many cells have a route. */
  reached: number;
  /** The greatest cost of a cell, each at its best heading. */
  max: number | null;
  /** Row by row, and with `byHeading` layer by layer. It is `Infinity` where there is no route. */
  costs: Float64Array;
}

/** The way to the nearest goal from every cell. Both tables go as a field's costs do. */
export interface Flow {
  /** Clockwise from north among the four or eight. It is -1 at a goal or with no route, and -2 for a link. */
  directions: Int8Array;
  /** The index of the goal that it leads to, or -1. */
  nearest: Int32Array;
}

/** Where a ROS map lies in the world. */
export interface Frame {
  /** The lower left corner. */
  origin: [x: number, y: number, yaw: number];
  /** The width of a cell, in metres. */
  resolution: number;
}

/** What routing takes. Each option is the command line's flag in camel case. */

/** A column and a row, from the top left. On a map that was loaded with `metres`, it is in metres. */
export type Cell = readonly [x: number, y: number];

/** A typed array of any numbers. */
export type Numbers = ArrayBufferView & ArrayLike<number>;

/** One cell, a list of them, or a typed array with the x and y of each in turn. */
export type Cells = Cell | readonly Cell[] | Numbers;

/** North is up. The diagonal ones need `diagonal`. */
export type Heading = "N" | "NE" | "E" | "SE" | "S" | "SW" | "W" | "NW";

/** Callbacks that any long work takes. They must not call gridwright. */
export interface Callbacks {
  /** Is asked every millisecond or so. A fleet then gives its best plan so far, and all else throws. */
  shouldStop?: () => boolean;
  /** Hears what was not understood, or is slow. By default each goes to the console once. */
  onWarning?: (message: string) => void;
}

/** The rules of movement, the body that moves, and the headings at the two ends. */
export interface Movement extends Callbacks {
  /** A move costs this times the weight of the cell entered. The default is 1. */
  step?: number;
  /** The cost of a quarter turn. The default is 0. */
  turn?: number;
  /** The cost of a half turn on the spot. The default is twice `turn`. */
  reverse?: number | "never";
  /** Allows moves against the heading, at this many times the cost. */
  backing?: number;
  /** The heading before the first move. */
  facing?: Heading;
  /** The heading after the last move. */
  arrive?: Heading;
  /** Among the routes of least cost, takes one with the fewest turns. */
  fewestTurns?: boolean;
  /** Eight headings. By default a diagonal move costs √2 as much, and cuts no corner. */
  diagonal?: boolean;
  /** How many of the two cells beside a diagonal move may be walls. */
  corners?: 0 | 1 | 2;
  /** A diagonal move costs this many times as much as a straight one. */
  diagonalCost?: number;
  /** The mover is a square of so many cells a side, placed by its top left cell. */
  size?: number;
  /** A polygon with x forward and y to its left, or a radius; in cells, or metres on a ROS map. */
  footprint?: readonly Cell[] | number | string;
  /** Every straight stretch has at least so many moves. */
  minRun?: number;
  /** Every straight stretch has at most so many moves. */
  maxRun?: number;
  /** Allows so many knight jumps, which pass over anything. */
  jumps?: number;
  /** Allows so many moves into a wall. */
  breaks?: number;
}

export interface BatchOptions extends Movement {
  /** Ends on the cheapest open cell within this distance of the goal, which may be a wall. */
  within?: number;
  /** If there is no route, goes as near to the goal as possible. It may be a wall. */
  near?: boolean;
  /** A start or goal on a wall counts as open, at weight 1. */
  openEnds?: boolean;
  /** Cells to pass on the way, in order. */
  via?: Cells;
  /** Passes those in the best order: exactly so for up to 12, and in a good one for up to 200. */
  anyOrder?: boolean;
  /** Gives every cell of a route. It is on for one route, and off for a batch. */
  paths?: boolean;
}

export interface RouteOptions extends BatchOptions {
  /** Gives what a robot would execute. */
  actions?: boolean;
  /** Gives waypoints that are joined by clear straight lines at any angle. */
  smooth?: boolean;
  /** Also lists every cell that lies on some route of least cost. */
  allBest?: boolean;
}

export interface MatrixOptions extends Movement {
  /** What costs more counts as having no route, and is not searched. */
  maxCost?: number;
}

export interface FieldOptions extends MatrixOptions {
  /** One layer for each heading faced in a cell, clockwise from north. */
  byHeading?: boolean;
}

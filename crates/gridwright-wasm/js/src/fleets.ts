/** Plans for many robots that never collide. */

import { isTypedArray, optionsJson, pairs, plain, whole } from "./arguments.js";
import type { Held } from "./engine.js";
import { type Source, sourceInputs } from "./files.js";
import { Command, type FileOptions, full, heldOf } from "./full.js";
import { Grid } from "./grid.js";
import type { Callbacks, Cell, Numbers } from "./options.js";
import type { Picture } from "./picture.js";
import type { Point } from "./results.js";

export type Facing = "N" | "E" | "S" | "W";

export interface Robot {
  start: Cell;
  /** Not needed for endless tasks. */
  goal?: Cell;
  /** The default is east. */
  facing?: Facing;
}

/** No robot is in `cell` from one tick until another, both included, or for good. */
export interface Closure {
  cell: Cell;
  from: number;
  until?: number;
}

/** Anyone's plan, such as an earlier result. */
export interface Plan {
  actions?: readonly string[] | null;
  paths?: readonly (readonly Cell[])[] | null;
}

/** There is a first plan or a cheaper one, or a tick of endless work has passed. */
export type Progress =
  | { cost: number; bound: number; seconds: number }
  | { ticks: number; finished: number; seconds: number };

/** A string in place of data is the path of a file among the `files`. */
export interface FleetOptions extends FileOptions {
  /** A typed array has the x and y of each robot's start, and unless there are `tasks` of its goal. */
  robots?: readonly Robot[] | Numbers | string;
  /** Takes only the first so many robots. */
  count?: number;
  /** Robots move only forward, and take a tick for each quarter turn. */
  rotate?: boolean;
  /** Plans nothing, but checks this plan and tells its first fault. */
  verify?: Plan | string;
  seed?: number;
  /** Gives a letter for each robot and tick: N E S W, or with `rotate` F R L, and `.` to wait. */
  actions?: boolean;
  /** Gives each robot's cell at each tick. */
  paths?: boolean;
  /** Improves the plan for so long at most. The default is 10. */
  seconds?: number;
  /** Stops at the first plan, which depends on the seed alone. */
  first?: boolean;
  /** Keeps clear of the robots of earlier plans, which need their `paths`. */
  around?: Plan | string | readonly (Plan | string)[];
  closed?: readonly Closure[] | string;
  /** Cells that are dealt to the robots in turn, round and round. */
  tasks?: readonly Cell[] | Numbers | string;
  /** How long to work at the tasks. */
  ticks?: number;
  /** The milliseconds in which each of those is planned. The default is 20. */
  tickMs?: number;
  onProgress?: (progress: Progress) => void;
}

/** The object of `fleet --json`. Figures are null where there is no plan. */
export interface Fleet {
  /** Endless work has none, unless it was verified. */
  outcome?: "solved" | "impossible" | "undecided" | "valid" | "invalid";
  robots: number;
  /** The sum of the ticks from which each robot is on its goal for good. */
  cost?: number | null;
  /** The sum of what each would cost alone. */
  bound?: number | null;
  makespan?: number | null;
  ticks?: number;
  /** How many tasks were done. */
  finished?: number | null;
  /** The robots that no route joins to their task. */
  cut_off?: number[];
  /** Why there can be no plan. */
  impasse?: { kind: string; robots: number[]; message: string };
  /** The first fault of a plan that was verified. */
  fault?: { kind: string; tick: number; robots: number[]; cell: Point; message: string } | null;
  actions?: string[] | null;
  paths?: Point[][] | null;
}

/** Plans a fleet on a grid, or on a map file or an instance of the League of Robot Runners. */
export function fleet(map: Grid | Source, options: FleetOptions): Fleet {
  return command(map, options).answer();
}

/** Draws what {@link fleet} finds. */
export function drawFleet(map: Grid | Source, options: FleetOptions): Picture<Fleet> {
  return command(map, options).draw();
}

function command(map: Grid | Source, given: FleetOptions = {}): Command<Fleet> {
  const robots = given?.robots;
  const options = isTypedArray(robots) ? { ...given, robots: listed(robots, !given.tasks) } : given;
  return map instanceof Grid
    ? new Command(heldOf(map), "fleet", options, [], ["onProgress"])
    : new Command(full, "fleet_on_file", options, sourceInputs(map), ["onProgress"]);
}

function listed(robots: Numbers, haveGoals: boolean): Robot[] {
  const cells = pairs(whole("`robots`", robots, haveGoals ? 4 : 2));
  if (!haveGoals) return cells.map((start) => ({ start }));
  return cells.flatMap((start, index) =>
    index % 2 ? [] : { start, goal: cells[index + 1] as Cell },
  );
}

export interface StepperOptions
  extends Callbacks,
    Pick<FleetOptions, "rotate" | "seed" | "tickMs"> {}

/** A robot as it is at the start of a tick. */
export interface Status {
  /** Any whole number by which it is known from tick to tick. */
  id: number;
  at: Cell;
  /** The default is east. */
  facing?: Facing;
  /** With none, it only gives way. */
  goal?: Cell | null;
  /** It cannot act now. It is told to wait, and the others go round it. */
  stays?: boolean;
}

/** What one robot is to do in a tick, and where that leaves it. */
export interface Order {
  id: number;
  action: Facing | "F" | "R" | "L" | ".";
  at: Point;
  facing: Facing;
  /** The robot whose cell it enters. It must not move unless that one does. */
  follows: number | null;
  /** No route leads to its goal, so it only gives way. */
  is_cut_off: boolean;
}

/** Plans one tick at a time, from where the robots really are. It knows the grid as it was at first. */
export class Stepper {
  #held: Held;
  #callbacks: Callbacks;

  constructor(grid: Grid, options: StepperOptions = {}) {
    const [handle] = heldOf(grid).call<[number]>(["new_stepper", optionsJson(options)], options);
    this.#held = full.hold(handle);
    this.#callbacks = options;
  }

  /** An order for each of these robots, which are all that are on the map now. */
  step(robots: readonly Status[]): Order[] {
    return this.#ask("step", plain("a robot", robots));
  }

  /** The last orders again, but these robots wait, and so do all that would run into them. */
  hold(late: readonly number[]): Order[] {
    return this.#ask("hold", plain("an id", late));
  }

  /** Gives back its memory now. Otherwise that happens some time after it is forgotten. */
  free(): void {
    this.#held.free();
  }

  #ask(name: string, list: unknown): Order[] {
    return this.#held.call<[Order[]]>([name, JSON.stringify(list ?? null)], this.#callbacks)[0];
  }
}

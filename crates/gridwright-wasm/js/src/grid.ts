import { cell, coordinates, isTypedArray, numbers, optionsJson, text, whole } from "./arguments.js";
import { unpack } from "./binaries/routing.js";
import { Engine, type Held } from "./engine.js";
import type { Input } from "./instance.js";
import type {
  BatchOptions,
  Cell,
  Cells,
  FieldOptions,
  Heading,
  MatrixOptions,
  Movement,
  Numbers,
  RouteOptions,
} from "./options.js";
import { type FieldEnds, fieldInputs, fieldOf, routeInputs, routeOf } from "./questions.js";
import type { BriefRoute, Field, Flow, Frame, Point, Route, Routes } from "./results.js";

/** Where new grids are made. */
let home = new Engine(unpack);

/** @internal */
export function makeGridsIn(engine: Engine): void {
  home = engine;
}

type Values = readonly number[] | Numbers;

/** A map that is ready for searches. Each cell is a wall, or is open and has a weight. */
export class Grid {
  declare readonly width: number;
  declare readonly height: number;
  /** The cells that its text or file marks as a start, such as `S`. */
  declare readonly starts: readonly Point[];
  /** Those marked as a goal, such as `E`. */
  declare readonly goals: readonly Point[];
  /** For a ROS map. */
  declare readonly frame: Frame | null;
  #engine: Engine;
  #held: Held;

  private constructor(engine: Engine, [description, handle]: [object, number]) {
    Object.assign(this, description);
    this.#engine = engine;
    this.#held = engine.hold(handle);
  }

  /** @internal */
  static make(engine: Engine, ...call: Parameters<Engine["call"]>): Grid {
    return new Grid(engine, engine.call(...call));
  }

  /** Reads characters (`#` is a wall), a table of numbers (1 is, or with `weights` 0), or Moving AI's form. */
  static fromText(map: string, options: { weights?: boolean } = {}): Grid {
    return Grid.make(home, ["from_text", optionsJson(options), text("the map", map)]);
  }

  /** The cells go row by row, and all but 0 and `false` is a wall. */
  static fromWalls(width: number, height: number, walls: Values | readonly boolean[]): Grid {
    return Grid.make(home, ["from_walls", numbers("the size", [width, height]), flags(walls)]);
  }

  /** The cells go row by row. Each has the cost of entering it, or 0 if it is a wall. */
  static fromWeights(width: number, height: number, weights: Values): Grid {
    const size = numbers("the size", [width, height]);
    return Grid.make(home, ["from_weights", size, numbers("the table of weights", weights)]);
  }

  /** A cheapest route, to the cheapest goal if there are several. Null if there is none. */
  route(from: Cell, to: Cells, options: RouteOptions & { paths: false }): BriefRoute | null;
  route(from: Cell, to: Cells, options?: RouteOptions): Route | null;
  route(from: Cell, to: Cells, options: RouteOptions = {}): Route | null {
    return routeOf(this.#held.call(["route", ...routeInputs(from, to, options)], options));
  }

  /** Many routes. Each query is four numbers: the x and y of its start, and of its goal. */
  routes(queries: Values, options: BatchOptions = {}): Routes {
    const ends = whole("the batch", numbers("the batch", queries), 4);
    const [costs, offsets, cells] = this.#held.call<[Float64Array, Int32Array?, Int32Array?]>(
      ["routes", optionsJson(options), ends],
      options,
    );
    return offsets && cells ? { costs, offsets, cells } : { costs };
  }

  /** The cost from every cell to the nearest of these goals, or with `{ from }` from one cell to all. */
  field(ends: FieldEnds, options: FieldOptions = {}): Field {
    return fieldOf(this.#held.call(["field", ...fieldInputs(ends, options)], options));
  }

  /** For every cell, which way to go and which of these goals that leads to. */
  flow(to: Cells, options: FieldOptions = {}): Flow {
    const inputs = ["flow", ...fieldInputs(to, options)];
    const [directions, nearest] = this.#held.call<[Int8Array, Int32Array]>(inputs, options);
    return { directions, nearest };
  }

  /** The cost from cell `i` of `n` to cell `j`, at `i * n + j`. */
  matrix(cells: Cells, options: MatrixOptions = {}): Float64Array {
    const inputs = ["matrix", optionsJson(options), coordinates("the station", cells)];
    return this.#held.call<[Float64Array]>(inputs, options)[0];
  }

  /** Spends the time of some hundred routes to make later ones with these rules faster. */
  optimize(options: Movement = {}): void {
    this.#held.call(["optimize", optionsJson(options)], options);
  }

  /** The cost of entering a cell, or 0 for a wall. */
  weight(at: Cell): number {
    const inputs = ["weights_at", coordinates("the cell", cell("the cell", at))];
    return this.#held.call<[[number]]>(inputs)[0][0];
  }

  isOpen(at: Cell): boolean {
    return this.weight(at) > 0;
  }

  /** A copy of the weights, as {@link fromWeights} takes them. */
  weights(): Float64Array {
    return this.#held.call<[Float64Array]>(["weights"])[0];
  }

  /** For each cell, 0 if it has no arrow, or 1 to 8 clockwise from north. */
  arrows(): Uint8Array {
    return this.#held.call<[Uint8Array]>(["arrows"])[0];
  }

  /** Makes walls open cells of weight 1. If any part of a change is refused, nothing changes. */
  open(cells: Cells): void {
    this.#change("open", cells);
  }

  /** Makes cells walls. */
  close(cells: Cells): void {
    this.setWeight(cells, 0);
  }

  /** Takes one weight for all of the cells, or one for each. */
  setWeight(cells: Cells, weight: number | Values): void {
    this.#change("set_weights", cells, numbers("the weight", weight));
  }

  /** Makes cells one-way, or with null ordinary again. A move leaves one only that way. */
  setArrow(cells: Cells, arrow: Heading | null): void {
    if (arrow === null) this.#change("clear_arrow", cells);
    else this.#change("set_arrow", cells, text("the arrow", arrow));
  }

  /** A move that leaves these cells that way costs `factor` times as much, and 0 forbids it. */
  setMove(cells: Cells, direction: Heading, factor: number | Values): void {
    this.#change(
      "set_move",
      cells,
      text("the direction", direction),
      numbers("the factor", factor),
    );
  }

  /** Adds a one-way move between two open cells, at exactly `cost`. */
  addLink(from: Cell, to: Cell, cost: number): void {
    this.#held.call(["add_link", ...link(from, to), numbers("the cost", [cost])]);
  }

  /** Says whether there was such a link. */
  removeLink(from: Cell, to: Cell): boolean {
    return this.#held.call<[boolean]>(["remove_link", ...link(from, to)])[0];
  }

  /** Gives back its memory now. Otherwise that happens some time after it is forgotten. */
  free(): void {
    this.#held.free();
  }

  /** @internal Moves it to the full module for good, if it is not there yet. */
  heldBy(engine: Engine): Held {
    if (this.#engine !== engine) {
      const [handle] = engine.call<[number]>([
        "restore",
        ...this.#held.call<Input[]>(["snapshot"]),
      ]);
      this.#held.free();
      [this.#engine, this.#held] = [engine, engine.hold(handle)];
    }
    return this.#held;
  }

  #change(command: string, cells: Cells, ...values: Input[]): void {
    this.#held.call([command, coordinates("the cell", cells), ...values]);
  }
}

function flags(walls: Values | readonly boolean[]): ArrayBufferView {
  if (isTypedArray(walls) && walls.byteLength === walls.length) return walls;
  const values = Array.isArray(walls)
    ? walls.map((it) => (typeof it === "boolean" ? +it : it))
    : walls;
  return Uint8Array.from(numbers("the table of walls", values), (value) => +(value !== 0));
}

function link(from: Cell, to: Cell): Input[] {
  const end = (what: string, at: Cell) => coordinates(what, cell(what, at));
  return [end("the link's start", from), end("the link's end", to)];
}

import { drawField, drawRoute, type Route, type RouteOptions } from "gridwright";
import { SEARCHED } from "#package/questions.js";
import type { Cell } from "../board/cells.js";
import { draftRules, type MapResult, prepare, pruned } from "../maps/answering.js";
import type { LoadedMap } from "../maps/loaded.js";
import { cellAt, largestRegion } from "../maps/region.js";
import type { Answer, Job, Solver } from "../search/protocol.js";
import { flags } from "../work/command.js";
import type { Ends, Work } from "./work.js";

export interface Result extends MapResult {
  ends: Ends;
  found?: { milliseconds: number } & (
    | {
        route: Pick<
          Route,
          "cost" | "steps" | "turns" | "actions" | "is_best_order" | "to" | "end"
        > | null;
      }
    | { reached: number; max: number | null }
  );
}

export const routes = { answer, calls: { draftRules, pruned } } satisfies Solver<Work, Result>;

/** A first search that takes no longer, in milliseconds, is repeated. */
const QUICK = 100;
let isWarm = false;

/** The time of a worker's first search is mostly that of compiling it, which is not what to report. */
function answer(work: Work, job: Job<Result>): Answer<Result> {
  const first = search(work, job);
  const isRepeated = !isWarm && (first.result.found?.milliseconds ?? 0) < QUICK;
  isWarm = true;
  if (!isRepeated) return first;
  first.picture?.free();
  return search(work, job);
}

function search(work: Work, job: Job<Result>): Answer<Result> {
  const [map, about] = prepare(work.map, job, (map, size) => ({
    size,
    ends: work.ends ?? defaultEnds(map),
  }));
  const { from, to, via } = about.ends;
  const points = (cells: readonly Cell[]) => cells.map((cell) => map.point(cell));
  const movement = inEffect(work.movement);

  let [started, milliseconds] = [0, 0];
  const callbacks = {
    onWarning: job.warn,
    [SEARCHED]: () => {
      milliseconds = performance.now() - started;
    },
  };
  const saved = map.arguments(Boolean(movement.diagonal));
  const command = (name: string, ends: Record<string, readonly Cell[]>, options: object) => [
    name,
    ...saved.words,
    ...Object.entries(ends).flatMap(([flag, cells]) =>
      (map.isPainted ? cells : points(cells)).flatMap((cell) => [`--${flag}`, cell.join(",")]),
    ),
    ...flags(map.isPainted ? inCells(options, map, job) : options),
  ];

  started = performance.now();
  if (work.show === "route") {
    const anyOrder = via.length > 0 ? work.route.anyOrder : undefined;
    const options = { ...movement, ...work.route, anyOrder };
    const asked = { ...options, ...callbacks, via: points(via) } as RouteOptions;
    const picture = drawRoute(map.grid, map.point(from), points(to), asked);
    const found = picture.result;
    const route =
      found && pick(found, "cost", "steps", "turns", "actions", "is_best_order", "to", "end");
    const none = { from: map.point(from), to: points(to)[0], cost: null, steps: null, turns: null };
    return {
      result: { ...about, found: { milliseconds, route } },
      picture,
      command: command("route", { from: [from], to, via }, options),
      inputs: saved.files,
      output: () => ({ json: found ?? none }),
    };
  }
  const [options, isOutward] = [{ ...movement, ...work.field }, work.show === "reach"];
  // In a field to a goal every cell is a start, and may face any way.
  if (!isOutward) delete options.facing;
  const ends = isOutward ? { from: map.point(from) } : points(to);
  const picture = drawField(map.grid, ends, { ...options, ...callbacks } as RouteOptions);
  const { costs: _, ...json } = picture.result;
  return {
    result: { ...about, found: { milliseconds, ...pick(json, "reached", "max") } },
    picture,
    command: command("field", isOutward ? { from: [from] } : { to }, options),
    inputs: saved.files,
    output: () => ({ json }),
  };
}

function pick<T, Key extends keyof T>(from: T, ...keys: Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.map((key) => [key, from[key]])) as Pick<T, Key>;
}

/** The form hides the rules of diagonal moves while there are none, and keeps them. */
function inEffect(movement: Work["movement"]): Work["movement"] {
  const { corners: _, diagonalCost: __, ...straight } = movement;
  return movement.diagonal ? movement : straight;
}

/** A painted map is saved with no frame, so what was in metres has to be in cells. */
function inCells(options: RouteOptions, { grid, map }: LoadedMap, job: Job<Result>): RouteOptions {
  if (!grid.frame) return options;
  const { resolution } = grid.frame;
  const cells = (metres: number | string) => Number((Number(metres) / resolution).toPrecision(12));
  const { footprint, within } = options;
  if (footprint && (map.reading.inflation || map.reading.radius)) {
    job.warn("A painted map is saved with its costmap for a point, so the command may differ.");
  }
  return {
    ...options,
    footprint:
      footprint && String(footprint).replace(/-?[\d.]+(e[-+]?\d+)?/gi, (it) => `${cells(it)}`),
    within: within && map.reading.metres ? cells(within) : within,
  };
}

/** Those that the map marks, or else two that are joined and lie far apart. */
function defaultEnds({ grid }: LoadedMap): Ends {
  const [from, to] = [grid.starts[0], grid.goals];
  if (from && to.length > 0) return { from, to, via: [] };
  const region = largestRegion(grid);
  const near = (across: number, down: number) => {
    let [best, least] = [0, Infinity];
    for (const at of region) {
      const x = (at % grid.width) - across * (grid.width - 1);
      const y = Math.floor(at / grid.width) - down * (grid.height - 1);
      if (x * x + y * y < least) [best, least] = [at, x * x + y * y];
    }
    return cellAt(grid, best);
  };
  return { from: from ?? near(0.1, 0.85), to: to.length > 0 ? to : [near(0.9, 0.15)], via: [] };
}

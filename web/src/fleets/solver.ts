import { drawFleet, type Fleet, type FleetOptions, type Progress } from "gridwright";
import { heldOf } from "#package/full.js";
import type { Cell } from "../board/cells.js";
import { draftRules, type MapResult, prepare, pruned } from "../maps/answering.js";
import { loaded } from "../maps/loaded.js";
import { largestRegion } from "../maps/region.js";
import type { Answer, Job, Solver } from "../search/protocol.js";
import { figure, messageOf } from "../ui/words.js";
import { flags } from "../work/command.js";
import { type NamedFile, textFile } from "../work/files.js";
import { randomTasks, scatter } from "./scatter.js";
import { DEFAULT_TICK_MS, DEFAULT_TICKS, type Robot, takingPart, type Work } from "./work.js";

export interface Result extends MapResult {
  fleet?: Omit<Fleet, "actions">;
  milliseconds?: number;
  /** What the first plan cost, if this is a later one. */
  firstCost?: number;
}

const calls = {
  draftRules,
  pruned,
  scatter: (work: Work, count: number, seed: number) => scatter(loaded(work.map).grid, count, seed),
  /** A fleet to start with on a new map. */
  populate(work: Work): Robot[] {
    const { grid } = loaded(work.map);
    return scatter(grid, Math.min(Math.ceil(largestRegion(grid).length / 40), 30), 0);
  },
  /** A table that has no goals is for endless tasks. */
  readRobots(work: Work, file: NamedFile): Pick<Work, "robots"> & Partial<Work> {
    try {
      return { robots: read<Robot>(work, "read_robots", file) };
    } catch (error) {
      try {
        const starts = read<Robot>(work, "read_starts", file);
        return { robots: starts.map((robot) => ({ ...robot, goal: robot.start })), mode: "tasks" };
      } catch {
        throw error;
      }
    }
  },
  readTasks: (work: Work, file: NamedFile) => read<Cell>(work, "read_tasks", file),
};

export const fleets = { answer, calls } satisfies Solver<Work, Result>;

function read<Row>(work: Work, command: string, { path, bytes }: NamedFile): Row[] {
  const held = heldOf(loaded(work.map).grid);
  try {
    return held.call<[Row[]]>([command, bytes])[0];
  } catch (error) {
    throw new Error(`${path}: ${messageOf(error)}`);
  }
}

function answer(work: Work, job: Job<Result>): Answer<Result> {
  const [map, about] = prepare<Result>(work.map, job, (_, size) => ({ size }));
  const robots = takingPart(work);
  if (robots.length === 0) return { result: about, picture: map.picture() };
  const saved = map.arguments(false);
  const onProgress = (progress: Progress) => job.progress(wordsFor(progress, work));

  const run = (own: FleetOptions, tasks?: readonly Cell[]): Answer<Result> => {
    const options = { rotate: work.rotate, seed: work.seed, ...own, actions: true };
    const started = performance.now();
    const asked = { ...options, robots, tasks, onProgress, onWarning: job.warn };
    const picture = drawFleet(map.grid, asked);
    const { actions: _, ...fleet } = picture.result;
    const tables = { robots: "robots.csv", tasks: tasks && "tasks.csv" };
    return {
      result: { ...about, fleet, milliseconds: performance.now() - started },
      picture,
      command: ["fleet", ...saved.words, ...flags({ ...tables, ...options })],
      inputs: () => [...saved.files(), robotsFile(robots), ...(tasks ? [tasksFile(tasks)] : [])],
      output: () => ({ json: picture.result }),
    };
  };

  if (work.mode === "tasks") {
    const times = { ticks: work.ticks ?? DEFAULT_TICKS, tickMs: work.tickMs ?? DEFAULT_TICK_MS };
    return run(times, work.tasks ?? randomTasks(map.grid, work.seed ?? 0));
  }
  const first = run({ first: true });
  const { outcome, cost, bound } = first.result.fleet as Fleet;
  const isSettled = outcome === "impossible" || (outcome === "solved" && cost === bound);
  if (!work.seconds || isSettled) return first;
  job.show(first);
  const best = run({ seconds: work.seconds });
  // The time may not even have been enough for the first plan.
  if (outcome === "solved" && best.result.fleet?.outcome !== "solved") {
    best.picture?.free();
    return first;
  }
  return { ...best, result: { ...best.result, firstCost: cost ?? undefined } };
}

function wordsFor(progress: Progress, { ticks = DEFAULT_TICKS }: Work): string {
  if ("cost" in progress) return `Improving… cost ${figure(progress.cost)}`;
  return `Tick ${figure(progress.ticks)} of ${figure(ticks)}`;
}

function robotsFile(robots: readonly Robot[]): NamedFile {
  const rows = robots.map(({ start, goal, facing = "E" }) => `${start},${goal},${facing}\n`);
  return textFile("robots.csv", `sx,sy,gx,gy,facing\n${rows.join("")}`);
}

function tasksFile(tasks: readonly Cell[]): NamedFile {
  return textFile("tasks.csv", `x,y\n${tasks.join("\n")}\n`);
}

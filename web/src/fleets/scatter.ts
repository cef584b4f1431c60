import type { Cell } from "../board/cells.js";
import { randomFrom, sample } from "../maps/random.js";
import { cellAt, largestRegion, type Walls } from "../maps/region.js";
import { counted } from "../ui/words.js";
import type { Robot } from "./work.js";

const RANDOM_TASKS = 2_000;

/** No two share a start or a goal, and all are in one region. */
export function scatter(walls: Walls, count: number, seed: number): Robot[] {
  const [region, random] = [largestRegion(walls), randomFrom(seed)];
  if (count > region.length) {
    throw new Error(`This map has room for only ${counted(region.length, "robot")}.`);
  }
  const goals = sample(region, count, random);
  return sample(region, count, random).map((start, robot) => ({
    start: cellAt(walls, start),
    goal: cellAt(walls, goals[robot] as number),
  }));
}

export function randomTasks(walls: Walls, seed: number): Cell[] {
  const [region, random] = [largestRegion(walls), randomFrom(seed)];
  return Array.from({ length: RANDOM_TASKS }, () =>
    cellAt(walls, region[random(region.length)] ?? 0),
  );
}

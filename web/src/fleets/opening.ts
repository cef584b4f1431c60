/** Dropped files may be a map, its robots and their tasks, in any mix. */

import { areAdditions, newMap, withAdditions } from "../maps/opening.js";
import type { MapWork } from "../maps/work.js";
import type { Desk } from "../shell/view.js";
import { figure } from "../ui/words.js";
import { baseName, type Files, type NamedFile } from "../work/files.js";
import type { fleets as solver } from "./solver.js";
import { MOST_ROBOTS, type Work } from "./work.js";

/** A benchmark's file lists as many robots as can be planned at all, and is meant to be taken in part. */
const FIRST_OF_MANY = 100;

/** A table of nothing but 0 and 1 is a map. */
function isTable({ path, bytes }: NamedFile): boolean {
  if (/\.scen$/i.test(path)) return true;
  return /\.[ct]sv$/i.test(path) && /[2-9xX]/.test(new TextDecoder().decode(bytes));
}

export async function open(desk: Desk<typeof solver>, files: Files): Promise<void> {
  const { work, outcome } = desk;
  const [tables, others] = [files.filter(isTable), files.filter((file) => !isTable(file))];
  const tasks = tables.find(({ path }) => /task/i.test(baseName(path)));
  const likely = tables.find(({ path }) => /robot|agent|\.scen$/i.test(baseName(path)));
  const robots = likely ?? tables.find((table) => table !== tasks);

  const step = {};
  if (others.length > 0) {
    const isKept = areAdditions(others, outcome.value?.failure?.missing);
    if (isKept) work.update({ map: withAdditions(work.value.map, others) }, step);
    else work.set(emptied(work.value, newMap(others)), step);
  }
  /** What is read must not land on work that has moved on meanwhile. */
  const add = async (read: () => Promise<Partial<Work>>) => {
    const { map } = work.value;
    const fields = await read();
    if (work.value.map === map) work.update(fields, step);
  };
  if (robots) await add(() => readRobots(desk, robots));
  else if (work.value.robots.length === 0) {
    // If the map cannot be read, its own answer says why.
    await add(async () => ({ robots: await desk.call("populate", []).catch(() => []) }));
  }
  if (tasks)
    await add(async () => ({ tasks: await desk.call("readTasks", [tasks]), mode: "tasks" }));
}

export function emptied({ mode, rotate }: Work, map: MapWork): Work {
  return { map, robots: [], mode, ...(rotate && { rotate }) };
}

async function readRobots(desk: Desk<typeof solver>, file: NamedFile): Promise<Partial<Work>> {
  const read = await desk.call("readRobots", [file]);
  const isPart = /\.scen$/i.test(file.path) && read.robots.length > FIRST_OF_MANY;
  if (isPart)
    desk.notify(
      `The first ${FIRST_OF_MANY} of its ${figure(read.robots.length)} robots take part.`,
    );
  const robots = isPart ? read.robots.slice(0, MOST_ROBOTS) : read.robots;
  return { ...read, robots, count: isPart ? FIRST_OF_MANY : undefined };
}

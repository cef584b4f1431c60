/** The robots' starts and goals on the board. */

import type { Colour, Painter } from "#page/painter.js";
import type { Gesture } from "#page/view.js";
import { type Cell, isSameCell, nearest } from "../board/cells.js";
import { pin, ring } from "../board/overlay.js";
import type { PaletteItem } from "../board/palette.js";
import type { History } from "../work/history.js";
import type { Step } from "../work/store.js";
import { type Robot, takingPart, type Work } from "./work.js";

const ROBOT: Colour = [10, 102, 194, 255];
const GOAL: Colour = [232, 100, 10, 255];
const START: Colour = [90, 101, 117, 150];
/** With more, or on smaller cells, marks for all would hide the board. */
const [MOST_MARKED, SMALLEST_MARKED] = [300, 9];

type End = "start" | "goal";

const endsIn = ({ mode }: Work): End[] => (mode === "plan" ? ["start", "goal"] : ["start"]);

export function robotTools(
  work: History<Work>,
  snap: (cell: Cell) => Cell,
): Record<"move" | "add" | "remove", PaletteItem> {
  const handleAt = (cell: Cell, reach: number) => {
    const [robots, ends] = [takingPart(work.value), endsIn(work.value)];
    const cells = ends.flatMap((end) => robots.map((robot) => robot[end]));
    const found = nearest(cells, cell, reach);
    const end = ends[Math.floor(found / robots.length)];
    return end && { index: found % robots.length, end };
  };
  /** Replaces those that take part, and keeps the rest. */
  const set = (part: Robot[], step: Step) => {
    const rest = work.value.robots.slice(takingPart(work.value).length);
    const count = rest.length > 0 ? part.length : undefined;
    work.update({ robots: [...part, ...rest], count }, step);
  };
  const drag = (index: number, end: End, step: Step): Gesture => ({
    move(pointed) {
      const [cell, { robots }] = [snap(pointed), work.value];
      // It stays where it was last free to be.
      if (takingPart(work.value).some((robot) => isSameCell(robot[end], cell))) return;
      work.update(
        { robots: robots.with(index, { ...(robots[index] as Robot), [end]: cell }) },
        step,
      );
    },
    cancel: () => work.cancel(step),
  });
  return {
    move: {
      label: "Move",
      icon: "move",
      help: "Drag a robot's start, which is ringed, or its goal.",
      tool: {
        cursor: (cell, reach) => handleAt(cell, reach) && "grab",
        press(cell, reach) {
          const handle = handleAt(cell, reach);
          return handle ? drag(handle.index, handle.end, {}) : null;
        },
      },
    },
    add: {
      label: "Add",
      icon: "robot",
      help: "Drag from a new robot's start to its goal.",
      tool: {
        press(pointed) {
          const [cell, robots, step] = [snap(pointed), takingPart(work.value), {}];
          if (robots.some(({ start }) => isSameCell(start, cell))) return null;
          set([...robots, { start: cell, goal: cell }], step);
          return drag(robots.length, endsIn(work.value).at(-1) as End, step);
        },
      },
    },
    remove: {
      label: "Remove",
      icon: "close",
      help: "Click a robot's start or its goal.",
      tool: {
        cursor: (cell, reach) => handleAt(cell, reach) && "pointer",
        press(cell, reach) {
          const [handle, step] = [handleAt(cell, reach), {}];
          if (!handle) return null;
          set(takingPart(work.value).toSpliced(handle.index, 1), step);
          return { cancel: () => work.cancel(step) };
        },
      },
    },
  };
}

/** Rings the starts, which the robots leave, and pins the ends that the board lacks of `work`. */
export function markRobots(painter: Painter, shown: readonly Robot[], work: Work): void {
  const robots = takingPart(work);
  const isRoomy = robots.length <= MOST_MARKED && painter.cell >= SMALLEST_MARKED;
  const isUnderWay = (painter.time ?? 0) >= 1;
  for (const [index, robot] of robots.entries()) {
    if (isRoomy && isUnderWay && work.mode === "plan") ring(painter, robot.start, START);
    for (const end of endsIn(work)) {
      if (isSameCell(shown[index]?.[end], robot[end])) continue;
      const colour = end === "start" ? ROBOT : GOAL;
      if (isRoomy || shown.length > 0) pin(painter, robot[end], colour, String(index));
      else ring(painter, robot[end], colour);
    }
  }
}

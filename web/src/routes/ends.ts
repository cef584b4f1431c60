/** The start, the goals and the stops on the board. */

import type { Colour, Painter } from "#page/painter.js";
import type { Gesture, Tool } from "#page/view.js";
import { type Cell, isSameCell, nearest } from "../board/cells.js";
import { pin } from "../board/overlay.js";
import type { PaletteItem } from "../board/palette.js";
import type { Step, Store } from "../work/store.js";
import type { Ends, Work } from "./work.js";

type Kind = keyof Ends;

interface Handle {
  kind: Kind;
  index: number;
  cell: Cell;
}

const COLOURS: Record<Kind, Colour> = {
  from: [10, 67, 153, 255],
  to: [232, 100, 10, 255],
  via: [0, 117, 90, 255],
};
const USED: Record<Work["show"], Kind[]> = {
  route: ["from", "to", "via"],
  field: ["to"],
  reach: ["from"],
};

function handlesOf(ends: Ends | undefined, show: Work["show"]): Handle[] {
  if (!ends) return [];
  return USED[show].flatMap((kind) =>
    (kind === "from" ? [ends.from] : ends[kind]).map((cell, index) => ({ kind, index, cell })),
  );
}

/** `snap` says where an end goes that is let go at a cell. */
export function endTools(
  ends: Store<Ends | undefined>,
  show: Store<Work["show"]>,
  snap: (cell: Cell) => Cell,
  cancel: (step: Step) => void,
): Record<"move" | "stop" | "goal", PaletteItem> {
  const handleAt = (cell: Cell, reach: number): Handle | undefined => {
    const handles = handlesOf(ends.value, show.value);
    const cells = handles.map((handle) => handle.cell);
    return handles[nearest(cells, cell, reach)];
  };
  const drag = (start: Ends, { kind, index, cell }: Handle, step: Step): Gesture => ({
    move(pointed) {
      const to = snap(pointed);
      if (isSameCell(to, cell)) return;
      cell = to;
      ends.set({ ...start, [kind]: kind === "from" ? to : start[kind].with(index, to) }, step);
    },
    cancel: () => cancel(step),
  });
  const move: Tool = {
    cursor: (cell, reach) => handleAt(cell, reach) && "grab",
    press(cell, reach) {
      const handle = handleAt(cell, reach);
      return handle && ends.value ? drag(ends.value, handle, {}) : null;
    },
  };
  const toggler = (kind: "to" | "via"): Tool => ({
    press(pointed, reach) {
      if (!ends.value) return null;
      const cell = snap(pointed);
      const [step, cells] = [{}, ends.value[kind]];
      const index = nearest(cells, cell, reach);
      const next = {
        ...ends.value,
        [kind]: index < 0 ? [...cells, cell] : cells.toSpliced(index, 1),
      };
      ends.set(next, step);
      if (!USED[show.value].includes(kind)) show.set("route", step);
      if (index >= 0) return { cancel: () => cancel(step) };
      return drag(next, { kind, index: cells.length, cell }, step);
    },
  });
  return {
    move: {
      label: "Move",
      icon: "move",
      tool: move,
      help: "Drag the start, a goal or a stop. Drag the map to pan.",
    },
    stop: {
      label: "Stop",
      icon: "pin",
      tool: toggler("via"),
      help: "Click to add a stop on the way, or to remove one.",
    },
    goal: {
      label: "Goal",
      icon: "goal",
      tool: toggler("to"),
      help: "Click to add a goal, or to remove one. The cheapest is chosen.",
    },
  };
}

/** Draws the ends that the board, which has `shown`, lacks. */
export function pinEnds(
  painter: Painter,
  shown: Ends | undefined,
  ends: Ends | undefined,
  show: Work["show"],
) {
  const there = handlesOf(shown, show);
  for (const [place, { kind, index, cell }] of handlesOf(ends, show).entries()) {
    const label = { from: "S", to: "G", via: String(index + 1) }[kind];
    if (!isSameCell(there[place]?.cell, cell)) pin(painter, cell, COLOURS[kind], label);
  }
}

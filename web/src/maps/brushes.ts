/** The tools that paint a map. */

import type { Colour, Painter } from "#page/painter.js";
import type { Tool } from "#page/view.js";
import { isSameCell } from "../board/cells.js";
import { fillSquares } from "../board/overlay.js";
import type { PaletteItem } from "../board/palette.js";
import { numberField, selectField } from "../ui/fields.js";
import { type Step, type Store, Variable } from "../work/store.js";
import { cornersOf, strokesSince } from "./strokes.js";
import { isSameSource, type MapWork, type Stroke, WIDEST_BRUSH } from "./work.js";

const WALL: Colour = [130, 140, 155, 255];
const FLOOR: Colour = [248, 247, 243, 255];
const HEAVY: Colour = [219, 172, 104, 255];
const ONE_WAY: Colour = [205, 227, 248, 255];

type Brush = "wall" | "erase" | "weight" | "arrow";

/** `cancel` takes back a step. */
export function brushes(
  map: Store<MapWork>,
  cancel: (step: Step) => void,
): Record<Brush, PaletteItem> {
  const size = new Variable<number | undefined>(undefined);
  const weight = new Variable<number | undefined>(undefined);
  const way = new Variable<Stroke["ink"]>("E");
  const brush = (ink: () => Stroke["ink"]): Tool => ({
    press(cell) {
      const [step, before] = [{}, map.value.strokes];
      let stroke: Stroke = { ink: ink(), size: size.value ?? 1, points: [] };
      const move = (to: typeof cell) => {
        if (isSameCell(to, stroke.points.at(-1))) return;
        stroke = { ...stroke, points: [...stroke.points, to] };
        map.update({ strokes: [...before, stroke] }, step);
      };
      move(cell);
      return { move, cancel: () => cancel(step) };
    },
  });
  const sizeField = () =>
    numberField("Brush", size, { min: 1, max: WIDEST_BRUSH, isWhole: true, placeholder: "1" });
  const ways = Object.entries({ N: "↑ N", E: "→ E", S: "↓ S", W: "← W" }) as [
    Stroke["ink"],
    string,
  ][];
  return {
    wall: {
      label: "Wall",
      icon: "wall",
      tool: brush(() => 0),
      help: "Drag to build walls. The right button pans.",
      settings: [sizeField()],
    },
    erase: {
      label: "Erase",
      icon: "erase",
      tool: brush(() => 1),
      help: "Drag to make plain floor.",
      settings: [sizeField()],
    },
    weight: {
      label: "Weight",
      icon: "weight",
      tool: brush(() => weight.value ?? 5),
      help: "The cost of entering a cell.",
      settings: [sizeField(), numberField("Weight", weight, { max: 1e9, placeholder: "5" })],
    },
    arrow: {
      label: "Arrow",
      icon: "arrow",
      tool: brush(() => way.value),
      help: "A move leaves such a cell only that way.",
      settings: [sizeField(), selectField("Way", way, ways)],
    },
  };
}

/** Draws the strokes of `map` that the board, which shows `shown`, does not have yet. */
export function paintAhead(painter: Painter, shown: MapWork | undefined, map: MapWork): void {
  if (!shown || !isSameSource(shown, map)) return;
  for (const stroke of strokesSince(shown.strokes, map.strokes) ?? []) {
    const colour = typeof stroke.ink === "string" ? ONE_WAY : ([WALL, FLOOR][stroke.ink] ?? HEAVY);
    fillSquares(painter, cornersOf(stroke), colour, stroke.size);
  }
}

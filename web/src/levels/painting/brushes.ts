/** The palette of a text level. */

import type { Gesture, Tool } from "#page/view.js";
import type { Board } from "../../board/board.js";
import { type Cell, isSameCell, line } from "../../board/cells.js";
import type { PaletteItem } from "../../board/palette.js";
import { segments } from "../../ui/fields.js";
import type { History } from "../../work/history.js";
import { type Store, Variable } from "../../work/store.js";
import { swatchIcon } from "../marks.js";
import { GROUNDS, namesIn, THINGS } from "../rules/meanings.js";
import type { Table } from "../rules/toml.js";
import type { Swatches } from "../swatches.js";
import type { Work } from "../work.js";
import { Drawing, drawingOf } from "./drawing.js";
import { PIECES, type Piece } from "./pieces.js";

const isOneOf = (rule: Table, ...names: string[]) => names.includes(namesIn(rule)[0] ?? "?");

export function brushes(
  work: History<Work>,
  board: Board,
  swatches: Store<Swatches | undefined>,
): [PaletteItem, ...PaletteItem[]] {
  /** `edit` is given the level as it was at the press, and the cells that the pointer has been on. */
  const gesture = (first: Cell, edit: (drawing: Drawing, path: Cell[]) => void): Gesture => {
    const [step, before, path] = [{}, work.value, [first]];
    const apply = () => {
      const drawing = new Drawing(before);

      edit(drawing, path);
      if (drawing.isPainted) work.set(drawing.work, step);
      else work.cancel(step);
    };
    const { width = 0, height = 0 } = board.view?.panel ?? {};
    if (!isSameCell(new Drawing(before).size, [width, height])) {
      throw new Error("This level is laid out in a way that cannot be painted. Edit it as text.");
    }
    apply();
    return {
      move(to) {
        const added = [...line(path.at(-1) as Cell, to)];
        path.push(...added);
        if (added.length > 0) apply();
      },
      cancel: () => work.cancel(step),
    };
  };

  const holds = (cell: Cell) => {
    const drawing = drawingOf(work.value);
    return drawing !== undefined && !isOneOf(drawing.at(cell), "wall", "floor", "ice", "?");
  };
  const carry = (drawing: Drawing, path: Cell[]) => {
    const from = path[0] as Cell;
    // A thing is dropped where it destroys no other, and a door may be set into a wall.
    const under = isOneOf(drawing.at(from), ...THINGS) ? GROUNDS : ["wall"];
    const isFree = (cell: Cell) =>
      isSameCell(cell, from) || isOneOf(drawing.at(cell), "floor", ...under);
    const to = path.findLast(isFree) as Cell;
    if (!isSameCell(from, to)) drawing.paint(to, drawing.lift(from));
  };
  const move: Tool = {
    cursor: (cell) => (holds(cell) ? "grab" : undefined),
    press: (cell) => (holds(cell) ? gesture(cell, carry) : null),
  };

  const brush = ({ label, help, variants, seenFrom }: Piece): PaletteItem => {
    const chosen = new Variable(variants[0]);
    const paint = (drawing: Drawing, path: Cell[]) => {
      const { meaning } = chosen.value;
      for (const cell of meaning.is === "start" ? path.slice(-1) : path)
        drawing.paint(cell, meaning);
    };
    const icon = swatchIcon(
      swatches,
      chosen.map((it) => it.meaning),
    );
    icon.classList.add(seenFrom ?? "anywhere");
    const choices = variants.map((variant) => [variant, variant.label] as const);
    const sample = ({ meaning }: (typeof variants)[0]) =>
      swatchIcon(swatches, new Variable(meaning));
    return {
      label,
      icon,
      help: `${label}. ${help}`,
      tool: { press: (cell) => gesture(cell, paint) },
      settings: [variants.length > 1 && segments(`Which ${label}`, chosen, choices, sample)],
    };
  };
  const help = "Drag a key, a door or any thing elsewhere. Or pick a piece, and paint.";
  return [{ label: "Move", icon: "move", tool: move, help }, ...PIECES.map(brush)];
}

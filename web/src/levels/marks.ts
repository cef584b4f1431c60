/** What the page draws itself: pieces that the board lacks, and the cells of a rule. */

import { Pen } from "#page/marks.js";
import type { Colour, Painter } from "#page/painter.js";
import type { Cell } from "../board/cells.js";
import { ARROW_KEYS } from "../board/keyboard.js";
import { css, fillSquares } from "../board/overlay.js";
import { h } from "../ui/dom.js";
import type { Store } from "../work/store.js";
import type { Selection, Sketch } from "./opened.js";
import { drawingOf } from "./painting/drawing.js";
import { isUnsettled, namesIn, partsOf, signature } from "./rules/meanings.js";
import type { Table } from "./rules/toml.js";
import type { Swatch, Swatches } from "./swatches.js";
import type { Work } from "./work.js";

/** In pixels. */
const [ICON, SPECK, SMALLEST_TEXT] = [26, 11, 2];
const MOST_RINGED = 60;
const DOUBT: Colour = [252, 216, 128, 220];
const DOUBT_INK: Colour = [110, 68, 0, 255];
const POINTED: Colour = [10, 102, 194, 255];
const VEIL: Colour = [255, 255, 255, 130];

/** One of the same kind stands in for a piece that no brush paints, without its letter. */
function swatchOf({ all }: Swatches, part: Table): Swatch | undefined {
  const akin = all.filter(({ meaning }) => meaning.is === part.is);
  const same = akin.find(({ meaning }) => signature(meaning) === signature(part));
  const bare = (it: Swatch) => ({ ...it, markers: it.markers.map((it) => ({ ...it, label: "" })) });
  return same ?? (akin[0] && bare(akin[0]));
}

function stamp(pen: Pen, swatches: Swatches, rule: Table, centres: Cell[], size: number): void {
  const parts = partsOf(rule).flatMap((part) => swatchOf(swatches, part) ?? []);
  for (const [depth, { colour, pattern, markers }] of parts.toReversed().entries()) {
    pen.context.fillStyle = css(colour);
    for (const [x, y] of depth === 0 ? centres : []) {
      pen.context.fillRect(x - size / 2, y - size / 2, size, size);
    }
    if (pattern) pen.pattern(pattern, centres, size);
    for (const marker of markers) for (const centre of centres) pen.marker(marker, centre, size);
  }
}

export function swatchIcon(swatches: Store<Swatches | undefined>, meaning: Store<Table>) {
  const side = Math.round(ICON * devicePixelRatio);
  const canvas = h("canvas", {
    className: "swatch",
    width: side,
    height: side,
    ariaHidden: "true",
  });
  const draw = () => {
    if (!swatches.value) return;
    const pen = new Pen(canvas, swatches.value);
    stamp(pen, swatches.value, meaning.value, [[side / 2, side / 2]], side);
  };
  swatches.watch(draw);
  meaning.watch(draw);
  return canvas;
}

/** A large level has too many cells to draw them all for each frame. */
function inSight(painter: Painter, cells: Cell[]): Cell[] {
  const { clientWidth, clientHeight } = painter.pen.context.canvas;
  const margin = Math.max(...painter.pitch);
  return cells.filter((cell) => {
    const [x, y] = painter.pixel(cell);
    return x > -margin && y > -margin && x < clientWidth + margin && y < clientHeight + margin;
  });
}

function stampCells(painter: Painter, swatches: Swatches, rule: Table, cells: Cell[]): void {
  const pen = new Pen(painter.pen.context.canvas, swatches);
  const centres = inSight(painter, cells).map((cell) => painter.pixel(cell));
  stamp(pen, swatches, rule, centres, painter.cell);
}

const cellsAt = ({ width }: Selection, indices: readonly number[] = []) =>
  indices.map((at): Cell => [at % width, Math.floor(at / width)]);

/** Draws what has been painted since the board, which shows `shown`, was drawn. */
export function paintAhead(painter: Painter, swatches: Swatches, shown: Work, work: Work): void {
  if (shown.files === work.files || shown.main !== work.main || shown.level !== work.level) return;
  const [before, now] = [drawingOf(shown), drawingOf(work)];
  if (!before || !now || String(before.size) !== String(now.size)) return;
  for (const [y, row] of now.rows.entries()) {
    for (const [x, char] of row.entries()) {
      if (char !== before.rows[y]?.[x]) stampCells(painter, swatches, now.at([x, y]), [[x, y]]);
    }
  }
}

/** The board has the walls. A piece with no meaning is a "?", which is small beside one that has. */
export function drawSketch(painter: Painter, swatches: Swatches, { selection, meanings }: Sketch) {
  const [doubts, taken] = [new Set(selection.unruled), new Set<number>()];
  for (const [index, rule] of meanings.entries()) {
    const [cells, [name]] = [selection.rules[index] ?? [], namesIn(rule)];
    if (name === "floor" || name === "ignore") continue;
    for (const at of cells) (isUnsettled(rule) ? doubts : taken).add(at);
    if (name !== "wall") stampCells(painter, swatches, rule, cellsAt(selection, cells));
  }
  const question = (indices: number[], size: number) => {
    const corners = inSight(painter, cellsAt(selection, indices));
    const style = { size: 0.55 * size * painter.cell, colour: DOUBT_INK, bold: true };
    const inset = (size - 1) / 2;
    fillSquares(painter, corners, DOUBT, size);
    for (const [x, y] of style.size < SMALLEST_TEXT ? [] : corners)
      painter.pen.text("?", painter.pixel([x + inset, y + inset]), style);
  };
  question(
    [...doubts].filter((at) => !taken.has(at)),
    1,
  );
  question(
    [...doubts].filter((at) => taken.has(at)),
    painter.cell < SPECK ? 1 : 0.4,
  );
}

/** Outlines each patch of the cells of a rule, and pales the rest of the board. */
export function pointOut(painter: Painter, selection: Selection, rule: number): void {
  const cells = cellsAt(selection, selection.rules[rule]);
  if (cells.length === 0) return;
  const [veil, [width, height]] = [new Path2D(), painter.pitch];
  veil.rect(...painter.pixel([-0.5, -0.5]), selection.width * width, selection.height * height);
  for (const [x, y] of cells) veil.rect(...painter.pixel([x - 0.5, y - 0.5]), width, height);
  Object.assign(painter.pen.context, { fillStyle: css(VEIL) }).fill(veil, "evenodd");
  const [inside, outline] = [new Set(cells.map(String)), new Path2D()];
  for (const [x, y] of cells) {
    for (const [across, down] of Object.values(ARROW_KEYS)) {
      if (inside.has(String([x + across, y + down]))) continue;
      outline.moveTo(...painter.pixel([x + (across - down) / 2, y + (down - across) / 2]));
      outline.lineTo(...painter.pixel([x + (across + down) / 2, y + (down + across) / 2]));
    }
  }
  // On a large level, a few cells would be specks.
  for (const cell of painter.cell < SPECK && cells.length <= MOST_RINGED ? cells : []) {
    const [x, y] = painter.pixel(cell);
    outline.moveTo(x + SPECK, y);
    outline.arc(x, y, SPECK, 0, 2 * Math.PI);
  }
  painter.pen.stroke(outline, css(POINTED), Math.min(2.5, 1 + painter.cell / 8));
}

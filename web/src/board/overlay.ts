/** What a view draws on top of a scene, to show an edit before its answer has come. */

import type { Colour, Painter } from "#page/painter.js";
import type { Cell } from "#page/panel.js";

export const css = ([red, green, blue, opacity]: Colour) =>
  `rgb(${red} ${green} ${blue} / ${opacity / 255})`;

const WHITE: Colour = [255, 255, 255, 255];

/** Fills squares of `size` cells a side, each placed by its top left cell. */
export function fillSquares(painter: Painter, corners: Iterable<Cell>, colour: Colour, size = 1) {
  const { context } = painter.pen;
  const [across, down] = painter.pitch;
  context.fillStyle = css(colour);
  for (const corner of corners) {
    const [x, y] = painter.pixel(corner);
    context.fillRect(x - across / 2, y - down / 2, size * across, size * down);
  }
}

/** A disc with a label. */
export function pin(painter: Painter, cell: Cell, colour: Colour, label = "") {
  const radius = Math.max(0.42 * painter.cell, 9);
  const context = circle(painter, cell, radius);
  Object.assign(context, { fillStyle: css(colour), strokeStyle: css(WHITE), lineWidth: 1.5 });
  context.fill();
  context.stroke();
  painter.pen.text(label, painter.pixel(cell), { size: 1.2 * radius, colour: WHITE, bold: true });
}

/** A thin circle within a cell. */
export function ring(painter: Painter, cell: Cell, colour: Colour) {
  const context = circle(painter, cell, Math.max(0.3 * painter.cell, 2));
  Object.assign(context, { strokeStyle: css(colour), lineWidth: 1.25 }).stroke();
}

function circle(painter: Painter, cell: Cell, radius: number): CanvasRenderingContext2D {
  const { context } = painter.pen;
  context.setLineDash([]);
  context.beginPath();
  context.arc(...painter.pixel(cell), radius, 0, 2 * Math.PI);
  return context;
}

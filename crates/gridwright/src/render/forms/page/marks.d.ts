import type { Pen as Drawing } from "./painter.js";

export type Pen = Drawing;
export const Pen: new (
  canvas: HTMLCanvasElement,
  scene: { looks: unknown; detail: unknown },
) => Pen;

import type { Cell } from "./panel.js";

/** Red, green, blue and opacity, each from 0 to 255. */
export type Colour = readonly [number, number, number, number];
type Pixel = readonly [x: number, y: number];

export interface Pen {
  readonly context: CanvasRenderingContext2D;
  text(text: string, at: Pixel, style: { size: number; colour: Colour; bold?: boolean }): void;
  /** The symbol must be among the scene's `looks`. */
  marker(
    marker: { symbol: string; colour: Colour; heading?: number | null; label?: string },
    at: Pixel,
    size: number,
  ): void;
}

/** As an overlay meets it. */
export class Painter {
  readonly pen: Pen;
  /** The width and the height of a cell, in pixels. */
  readonly pitch: Pixel;
  /** The lesser of those. */
  readonly cell: number;
  /** The frame on show, or null for the whole result. */
  readonly time: number | null;
  pixel(at: Cell): Pixel;
}

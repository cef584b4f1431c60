import type { Cell } from "./panel.js";

/** Red, green, blue and opacity, each from 0 to 255. */
export type Colour = readonly [number, number, number, number];
type Pixel = readonly [x: number, y: number];

export interface Pattern {
  symbol: string;
  colour: Colour;
}

export interface Marker extends Pattern {
  heading?: number | null;
  label?: string;
}

export interface Pen {
  readonly context: CanvasRenderingContext2D;
  text(text: string, at: Pixel, style: { size: number; colour: Colour; bold?: boolean }): void;
  /** The symbol must be among the scene's `looks`. */
  marker(marker: Marker, at: Pixel, size: number): void;
  pattern(pattern: Pattern, centres: readonly Pixel[], size: number): void;
  stroke(path: Path2D, style: string, width: number): void;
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

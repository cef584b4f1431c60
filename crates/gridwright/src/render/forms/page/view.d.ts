import type { Painter } from "./painter.js";
import type { Cell, Panel } from "./panel.js";

/** What follows a press. It ends, or else is cancelled and should leave no trace. */
export interface Gesture {
  move?(cell: Cell): void;
  end?(): void;
  cancel?(): void;
}

/** `reach` is how many cells away a thing may be, and still be meant. */
export interface Tool {
  press(cell: Cell, reach: number): Gesture | null;
  /** A cursor of CSS. */
  cursor?(cell: Cell, reach: number): string | undefined;
}

export class View {
  constructor(figure: HTMLElement, around: { tip: HTMLElement; scroller: HTMLElement });
  readonly canvas: HTMLCanvasElement;
  readonly panel: Panel;
  readonly cursor: Cell | null;
  /** The point of the board that is in the middle of the view. */
  readonly middle: Cell;
  tool: Tool | null;
  overlay: ((painter: Painter) => void) | null;
  load(panel: Panel, scene: { looks: unknown; detail: unknown }): void;
  moveCursor(cell: Cell | null): void;
  redraw(): void;
  close(): void;
}

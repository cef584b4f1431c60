import { GUTTER, Painter } from "./painter.js";
import { clamp } from "./panel.js";

const LARGEST_FITTED_CELL = 88;
const LARGEST_CELL = 160;
/** The short side of a very thin board is stretched to this many pixels. */
const THINNEST_BOARD = 16;
/** How long the tip of a tapped cell stays, in milliseconds. */
const TAP_LASTS = 3000;
/** In pixels. */
const [MOUSE_REACH, FINGER_REACH] = [12, 22];

/** One panel on a page: zoom, pan and hover, and any tool that works on its cells. */
export class View {
  #zoom = 1;
  #time = null;
  /** The fingers or buttons that are down, and where. */
  #held = new Map();
  #pointer = null;
  /** What the tool has made of the pointer that is down. */
  #gesture = null;
  #tapTimer = null;
  #isDue = false;
  #life = new AbortController();
  /** It is offered each press, and the pointer pans only if it declines. */
  tool = null;
  /** Draws on top of the board. */
  overlay = null;
  /** The cell that the keyboard is on. */
  cursor = null;

  /** `scroller` holds the figure, and `tip` is where a cell is described. */
  constructor(figure, { tip, scroller }) {
    Object.assign(this, { tip, scroller });
    this.canvas = figure.querySelector("canvas");
    this.status = figure.querySelector("output");
    const observer = new ResizeObserver(() => this.#draw());
    observer.observe(this.canvas);
    this.#life.signal.addEventListener("abort", () => observer.disconnect());
    this.#listen();
  }

  /** Shows another panel. The camera stays where it is, if the board has the same size. */
  load(panel, scene) {
    if (panel.width !== this.panel?.width || panel.height !== this.panel.height) {
      this.cells = [panel.width, panel.height];
      /** The point of the board that is in the middle of the view, in cells from its corner. */
      this.middle = this.cells.map((cells) => cells / 2);
      [this.#zoom, this.cursor] = [1, null];
    }
    this.panel = panel;
    this.status.hidden = panel.frames === 0;
    this.painter = new Painter(this.canvas, panel, scene, this.painter);
  }

  /** Lets go of the window. */
  close() {
    this.#life.abort();
  }

  /** Puts the keyboard on the nearest cell of the board, and keeps that in view. */
  moveCursor(cell) {
    this.cursor = cell && this.#nearest(cell);
    if (cell) this.#keepInView(this.cursor);
    this.redraw();
  }

  show(time) {
    this.#time = this.panel.ownTime(time);
    this.status.textContent = this.panel.status(this.#time);
    this.#follow();
    this.redraw();
  }

  chooseLayer(name) {
    this.panel.chooseLayer(name);
    this.redraw();
  }

  /** Zooms about the middle of the view. The tip of a lone trail stays in view, if it was. */
  zoomBy(factor) {
    const { origin, pitch, centre, room } = this.#camera();
    const isInView = (at, axis) =>
      Math.abs(origin[axis] + (at + 0.5) * pitch[axis] - centre[axis]) <= room[axis] / 2 + 1;
    const isWatched = this.panel.tipAt(this.#time)?.at.every(isInView);
    this.#zoomAbout(centre, factor);
    if (isWatched) this.#follow();
  }

  /** Zooms so that what is at the pixel `about` stays there. It never goes out beyond the board. */
  #zoomAbout(about, factor) {
    const before = this.#camera();
    this.#zoom = clamp(this.#zoom * factor, 1, LARGEST_CELL / before.fitted);
    const { pitch, centre } = this.#camera();
    this.middle = about.map(
      (pixel, axis) =>
        (pixel - before.origin[axis]) / before.pitch[axis] - (pixel - centre[axis]) / pitch[axis],
    );
    this.redraw();
  }

  /** Keeps the tip of a lone trail in view. */
  #follow() {
    const tip = this.panel.tipAt(this.#time);
    if (tip && this.#held.size === 0) this.#keepInView(tip.at);
  }

  #keepInView(cell) {
    const { pitch, room } = this.#camera();
    this.middle = this.middle.map((middle, axis) => {
      const [at, reach] = [cell[axis] + 0.5, (0.35 * room[axis]) / pitch[axis]];
      return clamp(middle, at - reach, at + reach);
    });
  }

  #camera() {
    const { canvas, cells } = this;
    const room = [
      canvas.clientWidth - GUTTER.left - GUTTER.right,
      canvas.clientHeight - GUTTER.top - GUTTER.bottom,
    ].map((side) => Math.max(side, 1));
    const exact = Math.min(room[0] / cells[0], room[1] / cells[1], LARGEST_FITTED_CELL);
    // Whole pixels keep the cells even.
    const fitted = exact >= 8 ? Math.floor(exact) : exact;
    const size = cells.map((count) => Math.max(count * fitted, fitted < 4 ? THINNEST_BOARD : 0));
    const pitch = cells.map((count, axis) => Math.max(fitted * this.#zoom, size[axis] / count));
    const centre = [GUTTER.left, GUTTER.top].map(
      (edge, axis) => Math.round(edge + (room[axis] - size[axis]) / 2) + size[axis] / 2,
    );
    // The board need only cover the place that it has when fitted. To centre it, or to fill the
    // room with it, would pull it from under the pointer during a zoom.
    const middle = cells.map((count, axis) => {
      const half = size[axis] / pitch[axis] / 2;
      return clamp(this.middle[axis], half, count - half);
    });
    const origin = centre.map((pixel, axis) => pixel - middle[axis] * pitch[axis]);
    return { origin, pitch, centre, room, fitted, middle };
  }

  #cellAt(place) {
    const { origin, pitch } = this.#camera();
    return place.map((pixel, axis) => Math.floor((pixel - origin[axis]) / pitch[axis]));
  }

  #nearest(cell) {
    return cell.map((at, axis) => clamp(at, 0, this.cells[axis] - 1));
  }

  /** How many cells away a thing may be, and still be meant by a pointer. */
  #reach(pointerType) {
    return (
      (pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) / Math.min(...this.#camera().pitch)
    );
  }

  redraw() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  #draw() {
    this.#isDue = false;
    const { origin, pitch, middle } = this.#camera();
    this.middle = middle;
    const cell = this.#pointer && this.#cellAt(this.#pointer.at);
    const hovered = cell && this.panel.contains(...cell) ? cell : null;
    this.painter.paint({ origin, pitch }, this.#time, hovered ?? this.cursor, this.overlay);
    this.canvas.dataset.camera = JSON.stringify({ origin, pitch });
    // A fitted board has nowhere to pan, so a finger on it may scroll the panels.
    const mayScroll = this.#zoom === 1 && !this.tool && this.#panelsScroll();
    this.canvas.style.touchAction = mayScroll ? "pan-y" : "none";
    this.canvas.style.cursor = (hovered && this.tool?.cursor?.(hovered, this.#reach())) || "";
    if (!this.#pointer) return;
    const lines = hovered && !this.#gesture && this.panel.describe(...hovered, this.#time);
    showTip(this.tip, lines, this.#pointer.client);
  }

  #panelsScroll() {
    return this.scroller.scrollHeight > this.scroller.clientHeight + 1;
  }

  /** A second finger means a pinch, and takes back what the first has done. */
  #press(event, place) {
    this.#release("cancel");
    const cell = this.#cellAt(place);
    if (this.#held.size > 1 || event.button !== 0 || !this.panel.contains(...cell)) return;
    this.#gesture = this.tool?.press(cell, this.#reach(event.pointerType)) ?? null;
  }

  #release(how) {
    const gesture = this.#gesture;
    this.#gesture = null;
    gesture?.[how]?.();
  }

  #listen() {
    const { canvas } = this;
    // An event's own offset is rounded, and on a large board a pixel holds several cells.
    const placeOf = (event) =>
      ["x", "y"].map((axis) => event[axis] - canvas.getBoundingClientRect()[axis]);
    const pointAt = (pointer) => {
      clearTimeout(this.#tapTimer);
      this.#pointer = pointer;
      if (!pointer) showTip(this.tip, null);
      this.redraw();
    };
    const point = (event) => pointAt({ at: placeOf(event), client: [event.x, event.y] });
    const forget = () => this.#pointer && pointAt(null);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#held.set(event.pointerId, placeOf(event));
      this.#press(event, placeOf(event));
      point(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#held.has(event.pointerId)) this.#drag(event.pointerId, placeOf(event));
      point(event);
    });
    for (const [type, how] of Object.entries({ pointerup: "end", pointercancel: "cancel" })) {
      canvas.addEventListener(type, (event) => {
        this.#held.delete(event.pointerId);
        this.#release(how);
      });
    }
    canvas.addEventListener("pointerleave", (event) => {
      // A finger leaves as it lifts, and what it tapped is still to be read.
      if (event.pointerType === "touch") this.#tapTimer = setTimeout(forget, TAP_LASTS);
      else forget();
    });
    // A tip is about one place on the screen, so it goes when anything else is touched or moves.
    for (const type of ["pointerdown", "scroll", "resize"]) {
      addEventListener(type, forget, { capture: true, signal: this.#life.signal });
    }
    canvas.addEventListener("dblclick", (event) => this.tool || this.#zoomAbout(placeOf(event), 2));
    const wheel = (event) => {
      // Where the panels scroll, the wheel is theirs unless Ctrl is held.
      if (this.#panelsScroll() && !event.ctrlKey) return;
      event.preventDefault();
      const pixels =
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      this.#zoomAbout(placeOf(event), Math.exp(-pixels / 300));
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  /** One pointer works the tool or pans, and two pinch. */
  #drag(pointer, to) {
    const from = this.#held.get(pointer);
    const [, other] = [...this.#held].find(([id]) => id !== pointer) ?? [];
    this.#held.set(pointer, to);
    if (this.#gesture) {
      this.#gesture.move?.(this.#nearest(this.#cellAt(to)));
    } else if (other) {
      const spread = ([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      this.#zoomAbout(other, spread(to) / spread(from));
    } else {
      const { pitch } = this.#camera();
      this.middle = this.middle.map(
        (middle, axis) => middle - (to[axis] - from[axis]) / pitch[axis],
      );
    }
  }
}

/** Shows lines of text beside the pointer, on the side that has room. */
function showTip(tip, lines, pointer) {
  tip.hidden = !lines;
  if (!lines) return;
  tip.textContent = lines.join("\n");
  const beside = (at, size, room) =>
    `${at + 16 + size > room ? Math.max(at - 12 - size, 0) : at + 16}px`;
  tip.style.left = beside(pointer[0], tip.offsetWidth, innerWidth);
  tip.style.top = beside(pointer[1], tip.offsetHeight, innerHeight);
}

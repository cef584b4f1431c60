import { css, INK, inkOn, MUTED, mix } from "./colour.js";
import { Pen } from "./marks.js";
import { clamp, stanceOf, tipOf } from "./panel.js";

/** The room around a board, for its coordinates. */
export const GUTTER = { left: 46, top: 30, right: 16, bottom: 16 };

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least);
}

/** The multiples of `step` from `first` to `last`. */
function multiples(step, first, last) {
  const found = [];
  for (let next = Math.ceil(first / step) * step; next <= last; next += step) found.push(next);
  return found;
}

function rectangle(left, top, right, bottom) {
  return new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`);
}

/** Draws a panel on a canvas, as a camera of {origin, pitch} in pixels sees it. */
export class Painter {
  #mosaic = { key: null };

  /** The image of the cells is taken over from the painter `before`, if they are the same. */
  constructor(canvas, panel, scene, before) {
    if (before?.panel.hasSameCells(panel)) this.#mosaic = before.#mosaic;
    Object.assign(this, { canvas, panel, detail: scene.detail, pen: new Pen(canvas, scene) });
  }

  /** `overlay` is given this painter, to draw on top of the board. */
  paint(camera, time, hovered, overlay) {
    const { canvas, panel } = this;
    const { context } = this.pen;
    const size = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = size.map((side) => Math.round(side * devicePixelRatio));
    context.scale(devicePixelRatio, devicePixelRatio);
    this.pen.density = devicePixelRatio;
    Object.assign(this, camera, { time, cell: Math.min(...camera.pitch) });

    // The part of the board that is in view, in pixels and in cells.
    const left = Math.max(GUTTER.left, this.origin[0]);
    const top = Math.max(GUTTER.top, this.origin[1]);
    const right = Math.min(size[0] - GUTTER.right, this.origin[0] + panel.width * this.pitch[0]);
    const bottom = Math.min(size[1] - GUTTER.bottom, this.origin[1] + panel.height * this.pitch[1]);
    if (right <= left || bottom <= top) return;
    this.box = { left, top, right, bottom };
    const cellAt = (pixel, axis) => Math.floor((pixel - this.origin[axis]) / this.pitch[axis]);
    this.first = [left, top].map(cellAt);
    this.last = [right - 0.01, bottom - 0.01].map(cellAt);

    this.#within(0, () => this.#cells());
    this.#axes();
    // An enlarged marker at the edge of a whole board may stand out over it.
    const whole =
      this.first.every((cell) => cell === 0) &&
      this.last[0] === panel.width - 1 &&
      this.last[1] === panel.height - 1;
    this.#within(whole ? GUTTER.right : 0, () => {
      this.#signs();
      for (const guide of panel.guides) this.#lineSoFar(guide);
      this.#figure();
      const { flat, upright, crowded } = this.#markers();
      for (const marker of flat) this.#marker(marker, crowded);
      this.#trails();
      for (const marker of upright) this.#marker(marker, crowded);
      for (const marker of panel.layer.markers) this.#marker(marker);
      overlay?.(this);
      if (hovered) this.#pointOut(hovered);
    });
  }

  /** The outline of what is in view, `margin` further out. */
  #frame(margin) {
    const { left, top, right, bottom } = this.box;
    return rectangle(left - margin, top - margin, right + margin, bottom + margin);
  }

  #within(margin, draw) {
    const { context } = this.pen;
    context.save();
    context.clip(this.#frame(margin));
    draw();
    context.restore();
  }

  /** Where the middle of a cell is on the canvas. */
  pixel(at) {
    const { origin, pitch } = this;
    return [origin[0] + (at[0] + 0.5) * pitch[0], origin[1] + (at[1] + 0.5) * pitch[1]];
  }

  /** Every so many of the columns or rows that are in view. */
  #every(step, axis) {
    return multiples(step, this.first[axis], this.last[axis]);
  }

  #inView(at, cells = 1) {
    const slack = cells + 20 / this.cell;
    return at.every(
      (cell, axis) => cell > this.first[axis] - slack && cell < this.last[axis] + slack,
    );
  }

  #cells() {
    const { panel, pen, detail, time } = this;
    const { left, top, right, bottom } = this.box;
    const distant = this.cell < detail.fineCell;
    const key = `${panel.imageKey(time)} ${distant}`;
    if (this.#mosaic.key !== key) {
      const sheet = this.#mosaic.sheet ?? new OffscreenCanvas(panel.columns, panel.rows);
      sheet.getContext("2d").putImageData(panel.imageAt(time, distant, detail), 0, 0);
      this.#mosaic = { key, sheet };
    }
    if (panel.mosaic.paints.some(({ colour }) => colour[3] < 255)) {
      const diagonal = (sum) => [sum - top, top, sum - bottom, bottom];
      pen.lines(multiples(detail.hatchSpacing, left + top, right + bottom).map(diagonal), css(INK));
    }
    this.#sheet();

    if (!distant) {
      const edges = (axis) =>
        this.#every(1, axis).map((cell) => this.origin[axis] + cell * this.pitch[axis]);
      const upright = edges(0).map((x) => [x, top, x, bottom]);
      pen.lines([...upright, ...edges(1).map((y) => [left, y, right, y])], css(INK, 0.08));
      this.#patterns();
    }
    if (this.cell >= detail.numberedCell) this.#numbers();
  }

  /** To shrink a large image well takes longer than all else, so that is kept until the camera moves. */
  #sheet() {
    const { panel, canvas, origin } = this;
    const { context } = this.pen;
    const block = panel.mosaic.block.map((cells, axis) => cells * this.pitch[axis]);
    const place = [...origin, panel.columns * block[0], panel.rows * block[1]];
    context.imageSmoothingEnabled = false;
    if (Math.min(...block) * devicePixelRatio >= 2) {
      return context.drawImage(this.#mosaic.sheet, ...place);
    }
    const camera = `${place} ${canvas.width} ${canvas.height}`;
    if (this.#mosaic.camera !== camera) {
      const shrunk = new OffscreenCanvas(canvas.width, canvas.height);
      const pen = Object.assign(shrunk.getContext("2d"), { imageSmoothingQuality: "high" });
      pen.drawImage(this.#mosaic.sheet, ...place.map((pixels) => pixels * devicePixelRatio));
      Object.assign(this.#mosaic, { camera, shrunk });
    }
    const size = [canvas.width, canvas.height].map((pixels) => pixels / devicePixelRatio);
    context.drawImage(this.#mosaic.shrunk, 0, 0, ...size);
  }

  #patterns() {
    const { panel } = this;
    const { paints, blocks } = panel.mosaic;
    if (!paints.some(({ pattern }) => pattern)) return;
    const centres = paints.map(() => []);
    for (const y of this.#every(1, 1)) {
      for (const x of this.#every(1, 0)) {
        const paint = blocks[panel.blockOf(x, y)];
        if (paints[paint]?.pattern) centres[paint].push(this.pixel([x, y]));
      }
    }
    paints.forEach(({ pattern }, paint) => {
      if (centres[paint].length > 0) this.pen.pattern(pattern, centres[paint], this.cell);
    });
  }

  #numbers() {
    const { panel, pen, cell, time } = this;
    const [paints, stains] = [panel.paintsAt(time), panel.stainsAt(time)];
    // Trails, signs and movers take the middle of their cells, so values move to a corner.
    const isBare =
      !panel.values || (!panel.swarm && panel.trails.length + panel.signs.markers.length === 0);
    const [share, shift] = isBare ? [0.32, 0] : [0.2, 0.34];
    for (const y of this.#every(1, 1)) {
      for (const x of this.#every(1, 0)) {
        const paint = panel.mosaic.blocks[panel.blockOf(x, y)];
        const value = panel.valueAt(x, y);
        const stain = stains.get(y * panel.width + x);
        let text;
        if (stain && stain.left < panel.swarm.stains.lasts) text = `${stain.owner}:${stain.left}`;
        else if (value === null || paints[paint] !== panel.mosaic.paints[paint]) continue;
        else text = String(value < 1 ? Number(value.toPrecision(2)) : Number(value.toFixed(1)));
        const size = Math.min(Math.max(cell * share, 9), 15, (cell * 1.45) / text.length);
        const slack = (cell - 0.58 * size * text.length) / 2 - 2;
        const [across, down] = this.pixel([x, y]);
        const at = [across - clamp(slack, 0, shift * cell), down - shift * cell];
        const { colour } = paints[paint];
        pen.text(text, at, { size, colour: mix(colour, inkOn(colour), 0.85) });
      }
    }
  }

  #signs() {
    const { cells, markers } = this.panel.signs;
    // A sign that stands for a block does not grow with it, or it would hide what is zoomed in on.
    const size = clamp(24, this.cell, cells * this.cell);
    for (const sign of markers.filter(({ at }) => this.#inView(at, cells))) {
      this.pen.marker(sign, this.pixel(sign.at), size);
    }
  }

  #figure() {
    const { figure } = this.panel;
    if (!figure) return;
    const isWhole = this.time === null;
    for (const { at, angle } of isWhole ? figure.stamps : [stanceOf(figure, this.time)]) {
      const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
      const place = ([x, y]) => this.pixel([at[0] + x * cos - y * sin, at[1] + x * sin + y * cos]);
      this.pen.figure(figure.outline.map(place), figure.colour, isWhole ? 1 : 2);
    }
  }

  #line({ points, colour, width }, faint = false) {
    const inPixels = points.map(({ at, link }) => ({ at: this.pixel(at), link }));
    const thickness = Math.max(width * this.cell, this.detail.thinnestTrail);
    this.pen.trail(inPixels, colour, thickness, faint);
  }

  #lineSoFar(trail) {
    if (this.time === null) return this.#line(trail);
    const tip = tipOf(trail, this.time);
    if (tip) this.#line({ ...trail, points: [...trail.points.slice(0, tip.passed), tip] });
  }

  #trails() {
    for (const trail of this.panel.trails) {
      if (this.time !== null && tipOf(trail, this.time)) this.#line(trail, true);
      this.#lineSoFar(trail);
    }
  }

  /** Those in view that lie flat under the trails, and those that stand over them. */
  #markers() {
    const { panel, time, detail } = this;
    const fine = this.cell >= detail.fineCell;
    const isSeen = ({ at, minor }) => (fine || !minor) && this.#inView(at);
    const movers = panel.swarmAt(time)?.markersAt(time, detail.crowd).filter(isSeen) ?? [];
    // A player who appears at the end of a play needs no token.
    const hasPlayer = panel.markers.some((it) => it.symbol === "Player" && it.shown.from === time);
    const tokens = panel.trails.flatMap((trail) => {
      const tip = time !== null && !hasPlayer && tipOf(trail, time);
      return tip ? [{ ...tip, symbol: "Token", colour: trail.colour }] : [];
    });
    const markers = [
      ...panel.markersAt(time).filter(isSeen),
      // On small cells a crowd that has stains is shown by them alone.
      ...(!fine && panel.swarm?.stains && movers.length > detail.crowd ? [] : movers),
      ...tokens,
    ];
    const crowded = markers.filter((marker) => !marker.minor).length > detail.crowd;
    const isFlat = ({ symbol }) => this.pen.looks[symbol].isFlat;
    return { flat: markers.filter(isFlat), upright: markers.filter((it) => !isFlat(it)), crowded };
  }

  #marker(marker, crowded = false) {
    const least = this.pen.looks[marker.symbol].leastSize * (crowded ? 0.35 : 1);
    const size = Math.max(this.cell, marker.leastSize ?? least);
    if (crowded) this.pen.stamp(marker, this.pixel(marker.at), size);
    else this.pen.marker(marker, this.pixel(marker.at), size);
  }

  /** Rings a mover that has a goal, and that goal, and draws its way there. */
  #pointOutWay(mover) {
    const goal = mover.goalAt(this.time);
    if (!goal) return;
    const points = mover.wayFrom(this.time).map((at) => ({ at, link: "solid" }));
    this.#line({ points, colour: INK, width: 0.08 });
    for (const at of [points[0].at, goal]) this.#marker({ symbol: "Ring", colour: INK, at });
  }

  /** Frames the cell under the pointer, and rings whatever belongs with the things on it. */
  #pointOut([x, y]) {
    const { panel, time } = this;
    const things = panel.markersOn(x, y, time);
    for (const { mover } of things) if (mover) this.#pointOutWay(mover);
    const pointed = new Set(things.flatMap(({ groups = [] }) => groups));
    for (const { groups, at } of panel.markersAt(time)) {
      if (groups.some((it) => pointed.has(it))) this.#marker({ symbol: "Ring", colour: INK, at });
    }
    const [[across, down], half] = [this.pixel([x, y]), Math.max(this.cell, 6) / 2];
    const square = rectangle(across - half, down - half, across + half, down + half);
    this.pen.stroke(square, "#fff", 3.5);
    this.pen.stroke(square, css(INK), 1.5);
  }

  #axes() {
    const { pen } = this;
    const { left, top, right, bottom } = this.box;
    const style = { size: 11, colour: MUTED };
    const labelled = (axis, room, from, to) => {
      const least = this.pitch[axis] < this.detail.fineCell ? Math.max(room, 48) : room;
      const cells = this.#every(roundStep(Math.max(1, least / this.pitch[axis])), axis);
      const placed = cells.map((cell) => [String(cell), this.pixel([cell, cell])[axis]]);
      return placed.filter(([, pixel]) => pixel >= from && pixel <= to);
    };
    // A ring stands out over its cell, and must not hide a number.
    const clear = Math.min(0.14 * this.cell, 11);
    const ticks = [];
    for (const [label, x] of labelled(0, 6.5 * String(this.last[0]).length + 9, left, right)) {
      pen.text(label, [x, top - 12 - clear], style);
      ticks.push([x, top - 4, x, top]);
    }
    for (const [label, y] of labelled(1, 21, top, bottom)) {
      pen.text(label, [left - 8 - clear, y], { ...style, align: "right" });
      ticks.push([left - 4, y, left, y]);
    }
    pen.lines(ticks, css(MUTED, 0.6));
    pen.text("x", [right + 11, top - 2], { ...style, bold: true });
    pen.text("y", [left, bottom + 9], { ...style, bold: true });
    pen.stroke(this.#frame(0), css(MUTED), 1);
  }
}

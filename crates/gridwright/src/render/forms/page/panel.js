import { mix } from "./colour.js";
import { HEADINGS } from "./mover.js";
import { Swarm } from "./swarm.js";

/** The most events that a status line spells out. */
const MOST_EVENTS = 4;

export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The point that is `share` of the way from one waypoint to another. */
function between(from, to, share) {
  return from.at.map((start, axis) => start + (to.at[axis] - start) * share);
}

/** Six digits, or the whole part if that has more. */
const rounded = (value) => (value < 1e6 ? Number(value.toPrecision(6)) : Math.round(value));

/**
 * Gives the value at an index, or null. They come as an array with NaN for none, or packed, with the
 * digits of each as the change from the last.
 */
function unpack(values) {
  if (values?.cells instanceof Float64Array) {
    return (index) => (Number.isNaN(values.cells[index]) ? null : rounded(values.cells[index]));
  }
  const [changes, powers] = values?.cells ?? [[], []];
  let sum = 0;
  const digits = changes.map((change) => {
    sum += change ?? 0;
    return change === null ? undefined : sum;
  });
  return (index) =>
    digits[index] === undefined ? null : Number(`${digits[index]}e${powers[index]}`);
}

/** Where the tip of a trail is at a time, and how many of its points lie behind that. */
export function tipOf({ points }, time) {
  const ahead = points.findIndex((point) => point.frame > time);
  if (ahead === 0) return null;
  if (ahead < 0) return { ...points.at(-1), passed: points.length };
  const [from, to] = [points[ahead - 1], points[ahead]];
  const share = (time - from.frame) / (to.frame - from.frame);
  const at = between(from, to, share);
  return { at, heading: (share > 0 ? to : from).heading, link: to.link, passed: ahead };
}

/** Where a figure is at a time, and its angle. */
export function stanceOf({ keyframes }, time) {
  const ahead = keyframes.findIndex((stance) => stance.frame > time);
  if (ahead < 0) return keyframes.at(-1);
  const [from, to] = [keyframes[ahead - 1], keyframes[ahead]];
  const share = (time - from.frame) / (to.frame - from.frame);
  return { at: between(from, to, share), angle: from.angle + (to.angle - from.angle) * share };
}

/** One board, and what is on it at any time. A time of null is the board seen whole. */
export class Panel {
  #own;

  /** `say` puts a sentence or a clause into the reader's language. */
  constructor(data, say = (words) => words) {
    const { width, height, block } = data.mosaic;
    Object.assign(this, data, { width, height, say });
    this.columns = Math.ceil(width / block[0]);
    this.rows = Math.ceil(height / block[1]);
    this.frames = this.timeline.chapters.reduce((sum, chapter) => sum + chapter.frames, 0);
    this.swarm &&= new Swarm(this.swarm, width);
    this.costAt = unpack(this.costs);
    this.#own = { name: "", mosaic: data.mosaic, values: data.values, markers: [] };
    this.chooseLayer("");
  }

  /** Colours the cells as the layer of this name does, or else in the panel's own way. */
  chooseLayer(name) {
    this.layer = this.layers.find((layer) => layer.name === name) ?? this.#own;
    const { mosaic, values } = this.layer;
    Object.assign(this, { mosaic, values, valueIn: unpack(values) });
  }

  /** A board with stills has no whole to show, only moments. */
  get hasWhole() {
    return this.timeline.stills.length === 0;
  }

  /** The weight or cost of a cell, or null. */
  valueAt(x, y) {
    return this.valueIn(y * this.width + x);
  }

  /** A replay that is shorter than the page's waits at its last frame. */
  ownTime(time) {
    if (this.frames === 0) return null;
    return time === null
      ? this.swarm && !this.hasWhole
        ? 0
        : null
      : Math.min(time, this.frames - 1);
  }

  blockOf(x, y) {
    const [across, down] = this.mosaic.block;
    return Math.floor(y / down) * this.columns + Math.floor(x / across);
  }

  paintsAt(time) {
    const { paints } = this.mosaic;
    const early = (paint) => ({ ...paint, colour: paints[0].colour });
    return paints.map((paint) => (time === null || paint.from <= time ? paint : early(paint)));
  }

  /** A board that is seen whole has no movers on it. */
  swarmAt(time) {
    return time === null ? null : this.swarm;
  }

  stainsAt(time) {
    return this.swarm?.stains ? this.swarm.stainsAt(Math.floor(time)) : new Map();
  }

  /** The colour of every block, as an image. `distant` cells have no patterns, and deeper stains. */
  imageAt(time, distant, { distantStain }) {
    const image = new ImageData(this.columns, this.rows);
    const depth = distant ? distantStain : 1;
    const colourOf = ({ colour, pattern }) => (distant && pattern ? pattern.distant : colour);
    const colours = this.paintsAt(time).map(colourOf);
    const words = new Uint32Array(new Uint8Array(colours.flat()).buffer);
    const pixels = new Uint32Array(image.data.buffer);
    const { blocks } = this.mosaic;
    for (let block = 0; block < blocks.length; block++) pixels[block] = words[blocks[block]];
    for (const stain of this.stainsAt(time).values()) {
      const block = this.blockOf(stain.x, stain.y);
      const owner = this.swarm.stainColour(stain);
      const strength = depth * this.swarm.strength(stain);
      image.data.set(mix(colours[blocks[block]], owner, strength), 4 * block);
    }
    return image;
  }

  /** Whether `imageAt` is sure to give the same for the `other`. */
  hasSameCells(other) {
    const [mine, theirs] = [this, other].map(({ mosaic }) => mosaic.blocks);
    const [one, two] = [this, other].map(({ mosaic }) => JSON.stringify({ ...mosaic, blocks: 0 }));
    if (one !== two || [this, other].some((it) => it.swarm || it.layers.length > 0)) return false;
    for (let block = 0; block < mine.length; block++) {
      if (mine[block] !== theirs[block]) return false;
    }
    return true;
  }

  /** What differs between two times at which `imageAt` differs. */
  imageKey(time) {
    if (this.swarm?.stains) return Math.floor(time);
    const early = this.mosaic.paints.filter((paint) => time !== null && paint.from > time);
    return `${this.layer.name} ${early.length}`;
  }

  markersAt(time) {
    const frame = time && Math.floor(time);
    const hasPassed = (flip) => frame === null || flip <= frame;
    const areOn = this.timeline.toggles.map((flips) => flips.findLastIndex(hasPassed) % 2 === 0);
    return this.markers.flatMap((marker) => {
      const { from, until, during, while: state } = marker.shown === "always" ? {} : marker.shown;
      if (state) return areOn[state[0]] === state[1] ? [marker] : [];
      if (frame === null) return during ? [] : [marker];
      if (frame < from || (during && (frame < during[0] || frame >= during[1]))) return [];
      if (marker.leavesFor && frame === during[1] - 1) {
        return [{ ...marker, at: between(marker, { at: marker.leavesFor }, time - frame) }];
      }
      return [frame >= until ? { ...marker, ghost: true } : marker];
    });
  }

  /** The frame's number within its chapter, such as "Step 3", and the chapter's last number. */
  #count(frame) {
    let rest = frame;
    for (const { unit, first, frames } of this.timeline.chapters) {
      if (rest < frames) return { unit, number: first + rest, last: first + frames - 1 };
      rest -= frames;
    }
  }

  /** The tip of the trail, if there is just one. */
  tipAt(time) {
    return time !== null && this.trails.length === 1 ? tipOf(this.trails[0], time) : null;
  }

  status(time) {
    const { say } = this;
    if (time === null) return say("The whole result. Play or step to replay it.");
    const frame = Math.floor(time);
    const { unit, number, last } = this.#count(frame);
    const clauses = [`${unit} ${number} of ${last}`];
    const tip = this.tipAt(frame);
    if (tip) {
      const [x, y] = tip.at.map(Math.round);
      clauses.push(this.contains(x, y) ? `at ${x},${y}` : "outside");
      if (tip.heading !== null) clauses.push(`heading ${HEADINGS[tip.heading]}`);
    }
    if (this.costs) clauses.push(`${this.costs.name} ${this.costAt(frame)}`);
    for (const { one, many, counts } of this.timeline.tallies) {
      clauses.push(`${counts[frame]} ${counts[frame] === 1 ? one : many}`);
    }
    const events = this.timeline.events.filter(([at]) => at === frame).map(([, event]) => event);
    // The last event says how the step ends, so those before it give way.
    const spare = events.length - MOST_EVENTS + 1;
    if (spare > 1) events.splice(-1 - spare, spare, `(${spare} more.)`);
    return [`${clauses.map(say).join(", ")}.`, ...events.map(say)].join(" ");
  }

  contains(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  markersOn(x, y, time) {
    const frame = time && Math.floor(time);
    const markers = [...this.signs.markers, ...this.markersAt(frame)].filter(
      ({ name, at }) => name && Math.round(at[0]) === x && Math.round(at[1]) === y,
    );
    return [...markers, ...(this.swarmAt(time)?.moversOn([x, y], frame) ?? [])];
  }

  /** The frames at which a trail is on a cell. */
  #visits(x, y) {
    const frames = new Set();
    for (const { points } of this.trails) {
      points.forEach((to, index) => {
        const from = ["solid", "hollow"].includes(to.link) ? points[index - 1] : to;
        const away = ({ at }) =>
          Math.max(Math.abs(Math.round(at[0]) - x), Math.abs(Math.round(at[1]) - y));
        const frame = from.frame + away(from);
        if (!Number.isInteger(frame) || frame + away(to) !== to.frame) return;
        const share = away(from) / (to.frame - from.frame || 1);
        if (away({ at: between(from, to, share) }) === 0) frames.add(frame);
      });
    }
    return [...frames].sort((a, b) => a - b);
  }

  /** The lines that describe a cell on hover. */
  describe(x, y, time) {
    const { name } = this.mosaic.paints[this.mosaic.blocks[this.blockOf(x, y)]];
    const value = this.valueAt(x, y);
    const lines = [`${x},${y}`, value === null ? name : `${this.values.name} ${value}`];
    const stain = this.stainsAt(time).get(y * this.width + x);
    if (stain) lines[1] = `${this.swarm.stains.name} ${stain.owner}, with ${stain.left} left`;
    const visits = this.#visits(x, y).map((frame) => this.#count(frame));
    if (visits.length > 0) {
      const numbers = visits.map(({ number }) => number);
      lines.push(`${visits[0].unit.toLowerCase()} ${numbers.join(" and ")}`);
    }
    return [...lines, ...this.markersOn(x, y, time).map((marker) => marker.name)].map(this.say);
  }
}

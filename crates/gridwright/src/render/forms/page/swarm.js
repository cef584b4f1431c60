export const HEADINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** Numbered movers, and the fading stains that follow from their moves. */
export class Swarm {
  #stains = { frame: null };

  constructor(data, width) {
    Object.assign(this, data, { width });
    // A track is a number and then x, y and heading for each frame, with x and y as changes.
    for (const track of this.tracks) {
      for (let index = 4; index < track.length; index += 3) {
        track[index] += track[index - 3];
        track[index + 1] += track[index - 2];
      }
    }
  }

  colour(number) {
    return this.colours[number < 2 ? 0 : 1 + ((number - 2) % (this.colours.length - 1))];
  }

  strength(stain) {
    return 0.1 + (0.42 * stain.left) / Math.max(this.lasts, 1);
  }

  /** The movers as markers. Between two frames each is on its way to its next cell. */
  markersAt(time) {
    const [now, next] = [1 + 3 * Math.floor(time), 1 + 3 * Math.ceil(time)];
    return this.tracks
      .filter((track) => now < track.length)
      .map((track) => {
        const to = next < track.length ? next : now;
        const along = (axis) =>
          track[now + axis] + (track[to + axis] - track[now + axis]) * (time % 1);
        const [number, heading] = [track[0], track[to + 2]];
        return {
          symbol: this.symbol,
          colour: this.colour(number),
          at: [along(0), along(1)],
          heading,
          label: String(number),
          name: `${this.moverName} ${number}, heading ${HEADINGS[heading]}`,
        };
      });
  }

  /** The stains, by the index of their cell. */
  stainsAt(frame) {
    if (this.#stains.frame === frame) return this.#stains.byCell;
    const byCell = new Map();
    const lay = (x, y, owner, left) => {
      const cell = y * this.width + x;
      if (left > (byCell.get(cell)?.left ?? 0)) byCell.set(cell, { x, y, owner, left });
    };
    for (const { x, y, owner, left } of this.oldStains) lay(x, y, owner, left - frame);
    for (const track of this.tracks) {
      const newest = Math.min(frame, (track.length - 4) / 3);
      for (let laid = newest; laid >= 0 && frame - laid < this.lasts; laid--) {
        lay(track[1 + 3 * laid], track[2 + 3 * laid], track[0], this.lasts - (frame - laid));
      }
    }
    this.#stains = { frame, byCell };
    return byCell;
  }
}

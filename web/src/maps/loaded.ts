/** The worker's grid, which follows a map's strokes without reading its files again. */

import { type Grid, loadGrid, type MapOptions } from "gridwright";
import { full, heldOf } from "#package/full.js";
import { Picture } from "#package/picture.js";
import type { Cell } from "../board/cells.js";
import { Shelf } from "../search/shelf.js";
import { flags } from "../work/command.js";
import type { Files } from "../work/files.js";
import { paintedFiles, type Traits } from "./painted.js";
import { cellsOf, strokesSince } from "./strokes.js";
import { isSameSource, type MapWork, type Stroke } from "./work.js";

/** A map as the command line takes it. */
export interface MapArguments {
  words: string[];
  files(): Files;
}

let last: LoadedMap | undefined;

/** It is good until the next is asked for. */
export function loaded(map: MapWork): LoadedMap {
  const strokes =
    last && isSameSource(last.map, map) && strokesSince(last.map.strokes, map.strokes);
  const kept = strokes ? last : undefined;
  if (!kept) last?.grid.free();
  last = undefined;
  const next = kept ?? new LoadedMap(map);
  for (const stroke of strokes || map.strokes) next.paint(stroke);
  last = Object.assign(next, { map });
  return last;
}

export function pictureOf(grid: Grid): Picture<null> {
  return new Picture(null, full.hold(heldOf(grid).call<[number]>(["draw_map"])[0]));
}

export class LoadedMap {
  readonly grid: Grid;
  readonly warnings: string[] = [];
  #shelf: Shelf;
  /** What it has, or may have, once it has been painted on. */
  #traits: Traits | undefined;

  constructor(public map: MapWork) {
    this.#shelf = new Shelf(map.files);
    const onWarning = (warning: string) => this.warnings.push(warning);
    this.grid = this.#shelf.lend((files) =>
      loadGrid({ file: map.main }, { ...(map.reading as MapOptions), files, onWarning }),
    );
    this.warnings.push(...this.#shelf.warnings);
  }

  get isPainted(): boolean {
    return this.map.strokes.length > 0;
  }

  /** A cell as the grid takes it, which may be in metres. */
  point([x, y]: Cell): Cell {
    const { frame, height } = this.grid;
    if (!frame || !this.map.reading.metres) return [x, y];
    const metres = (axis: 0 | 1, cells: number) =>
      Number((frame.origin[axis] + cells * frame.resolution).toPrecision(12));
    return [metres(0, x + 0.5), metres(1, height - y - 0.5)];
  }

  paint(stroke: Stroke): void {
    const { grid } = this;
    this.#traits ??= {
      isWeighted: grid.weights().some((weight) => weight !== 0 && weight !== 1),
      hasArrows: grid.arrows().some(Boolean),
    };
    const cells = cellsOf(stroke, grid.width, grid.height).map((cell) => this.point(cell));
    if (typeof stroke.ink === "string") {
      grid.open(cells);
      grid.setArrow(cells, stroke.ink);
      this.#traits.hasArrows = true;
    } else {
      if (this.#traits.hasArrows) grid.setArrow(cells, null);
      grid.setWeight(cells, stroke.ink);
      this.#traits.isWeighted ||= stroke.ink !== 0 && stroke.ink !== 1;
    }
  }

  /** With nothing on it. */
  picture(): Picture<null> {
    return pictureOf(this.grid);
  }

  /** Its own files, or once it has been painted on, new ones that hold its cells. */
  arguments(isDiagonal: boolean): MapArguments {
    if (this.#traits) return paintedFiles(this.grid, this.#traits, isDiagonal);
    const { main, reading } = this.map;
    const { moves, links, speed, rules, keepout = [], inflation, ...plain } = reading;
    const place = (path: string | undefined) => path && this.#shelf.place(path);
    const named = { moves: place(moves), links: place(links), speed: place(speed) };
    const words = [
      this.#shelf.place(main),
      ...flags({ ...plain, ...named, rules: place(rules), inflation: inflation?.join(",") }),
      ...keepout.flatMap((path) => flags({ keepout: place(path) })),
    ];
    return { words, files: () => this.#shelf.used };
  }
}

/** Files that hold a grid's walls, weights and arrows. */

import type { Grid } from "gridwright";
import { type NamedFile, textFile } from "../work/files.js";
import type { MapArguments } from "./loaded.js";

export interface Traits {
  isWeighted: boolean;
  hasArrows: boolean;
}

/** By the codes of `Grid.arrows`. No format and no brush makes a diagonal one. */
const FLOORS = ".^.>.v.<.";

/** Text if that will do. Numbers have no arrows, so those become forbidden moves. */
export function paintedFiles(grid: Grid, traits: Traits, isDiagonal: boolean): MapArguments {
  if (!traits.isWeighted) return { words: ["painted.txt"], files: () => [asText(grid)] };
  const words = ["painted.json", "--weights"];
  if (!traits.hasArrows) return { words, files: () => [asWeights(grid)] };
  return {
    words: [...words, "--moves", "arrows.npy"],
    files: () => [asWeights(grid), asMoves(grid, isDiagonal ? 8 : 4)],
  };
}

function rows({ width, height }: Grid, write: (index: number) => string, between: string) {
  const row = (y: number) => Array.from({ length: width }, (_, x) => write(y * width + x));
  return Array.from({ length: height }, (_, y) => row(y).join(between));
}

function asText(grid: Grid): NamedFile {
  const [weights, arrows] = [grid.weights(), grid.arrows()];
  const lines = rows(grid, (at) => (weights[at] ? FLOORS.charAt(arrows[at] ?? 0) : "#"), "");
  return textFile("painted.txt", `${lines.join("\n")}\n`);
}

function asWeights(grid: Grid): NamedFile {
  const weights = grid.weights();
  const lines = rows(grid, (at) => String(weights[at]), ",");
  return textFile("painted.json", `[[${lines.join("],\n [")}]]\n`);
}

function asMoves(grid: Grid, layers: number): NamedFile {
  const arrows = grid.arrows();
  const shape = `(${layers}, ${grid.height}, ${grid.width})`;
  const header = `${`{'descr': '|u1', 'fortran_order': False, 'shape': ${shape}}`.padEnd(117)}\n`;
  const start = `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`;
  const bytes = new Uint8Array(start.length + layers * arrows.length);
  bytes.set(Array.from(start, (character) => character.charCodeAt(0)));
  for (let layer = 0; layer < layers; layer++) {
    const allowed = arrows.map((arrow) =>
      Number(arrow === 0 || arrow === 1 + (layer * 8) / layers),
    );
    bytes.set(allowed, start.length + layer * arrows.length);
  }
  return { path: "arrows.npy", bytes };
}

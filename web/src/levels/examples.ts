import cliffs from "#examples/levels/cliffs.txt?raw";
import crypt from "#examples/levels/crypt.tmx?raw";
import cave from "#examples/levels/ice-cave.txt?raw";
import keep from "#examples/levels/keep.ldtk?raw";
import tiles from "#examples/levels/tiles.tsx?raw";
import legend from "#examples/rules/legend.toml?raw";
import sideView from "#examples/rules/side-view.toml?raw";
import type { Example } from "../shell/view.js";
import { textFile } from "../work/files.js";
import { textWork, type Work, workOn } from "./work.js";

const DUNGEON = `\
#################
#.....#....#....#
#.@.a.A..b.#..$.#
#.....#....#....#
###.###....##B###
#.....#....→....#
#.###.######....#
#.#c..#....#....#
#.###.#.>..C....#
#..$..#....#....#
#################
`;

const WORKSHOP = `\
#############
#.....#.....#
#.@.o.#..$..#
#.....O.....#
#..o..#.._..#
#.....#.....#
#########=###
#######...>.#
#############
`;

const PACK = `\
; Two crates
#######
#     #
#@$ $ #
# .#. #
#######

; Round the pillar
########
#   #  #
# $  $ #
# .#@  #
#  $ # #
# .  . #
########
`;

export const examples: readonly [Example<Work>, ...Example<Work>[]] = [
  { title: "A key that is left behind", make: () => textWork("dungeon.txt", DUNGEON) },
  {
    title: "Blocks, a pit and a plate",
    make: () => textWork("workshop.txt", WORKSHOP, { rules: legend }),
  },
  { title: "An ice cave", make: () => textWork("ice-cave.txt", cave, { rules: legend }) },
  {
    title: "A side view",
    make: () => textWork("cliffs.txt", cliffs, { rules: sideView, options: { tour: true } }),
  },
  {
    title: "A Sokoban pack",
    make: () => textWork("crates.xsb", PACK, { options: { finishable: true } }),
  },
  {
    title: "A Tiled map",
    make: () => workOn([textFile("crypt.tmx", crypt), textFile("tiles.tsx", tiles)]),
  },
  { title: "An LDtk project", make: () => textWork("keep.ldtk", keep) },
];

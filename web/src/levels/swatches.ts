/** How the library draws each piece. It is asked to draw a row of them, so the page needs no copy. */

import type { Colour, Marker, Pattern } from "#page/painter.js";
import { sceneOf } from "../search/serve.js";
import { Game } from "./game.js";
import { Opened } from "./opened.js";
import { PIECES } from "./painting/pieces.js";
import { type Table, withRules } from "./rules/toml.js";
import { textWork } from "./work.js";

export interface Swatch {
  meaning: Table;
  colour: Colour;
  pattern: Pattern | null;
  markers: Marker[];
}

export interface Swatches {
  looks: object;
  detail: unknown;
  all: Swatch[];
}

interface Row {
  mosaic: { blocks: ArrayLike<number>; paints: Pick<Swatch, "colour" | "pattern">[] };
  markers: (Marker & { at: [number, number] })[];
}

/** No brush paints these, but a sketch may have them. */
const LINKED: Table[] = [
  { is: "door", label: "linked" },
  { is: "button", opens: "linked" },
  { is: "teleporter", to: [1, 0] },
];

let known: Swatches | undefined;

export function swatches(): Swatches {
  const seenFrom = (view: string) =>
    PIECES.filter((it) => (it.seenFrom ?? view) === view).flatMap((it) => it.variants);
  if (!known) {
    const above = sample([...seenFrom("above").map((it) => it.meaning), ...LINKED], false);
    const side = sample(
      seenFrom("side").map((it) => it.meaning),
      true,
    );
    const looks = { ...side.looks, ...above.looks };
    known = { ...above, looks, all: [...above.all, ...side.all] };
  }
  return known;
}

function sample(meanings: Table[], hasGravity: boolean): Swatches {
  const charOf = (x: number) => String.fromCodePoint(0x100 + x);
  const legend = meanings.map((meaning, x) => ({ char: charOf(x), ...meaning }));
  const rules = withRules(`version = 1\ngravity = ${hasGravity}`, legend);
  const rows = [legend.map(({ char }) => char).join(""), charOf(0).repeat(legend.length)];
  const game = new Game(new Opened(textWork("row.txt", rows.join("\n"), { rules })), {});
  const picture = game.draw("");
  const [{ looks, detail, panels }] = sceneOf(picture);
  for (const held of [picture, game]) held.free();
  const { mosaic, markers } = panels[0] as unknown as Row;
  const all = meanings.map((meaning, x) => ({
    ...(mosaic.paints[mosaic.blocks[x] as number] as Swatch),
    meaning,
    // The teleporter leads to the floor, which is to stay bare.
    markers: meaning.is === "floor" ? [] : markers.filter(({ at }) => at[0] === x),
  }));
  return { looks: looks as object, detail, all };
}

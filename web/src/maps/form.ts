/** The parts of a form that choose a map, and say how to read it. */

import { notify } from "../shell/notices.js";
import { pickFiles } from "../shell/transfer.js";
import { ask, button, type Child, h } from "../ui/dom.js";
import {
  actions,
  checkField,
  each,
  fold,
  type Notation,
  numberField,
  section,
  selectField,
  textField,
  typedField,
  when,
} from "../ui/fields.js";
import { baseName, textFile } from "../work/files.js";
import { type Store, Variable } from "../work/store.js";
import { withAdditions } from "./opening.js";
import { drawnMap, FORMATS, type MapWork, type Reading } from "./work.js";

const LONGEST_NEW_SIDE = 4096;

const PAIR: Notation<[number, number]> = {
  read(text) {
    const [first = NaN, second = NaN, ...rest] = text
      .split(/[,\s]+/)
      .map((it) => Number(it || NaN));
    if (first >= 0 && second >= 0 && rest.length === 0) return [first, second];
    throw new Error("Give a radius and a scaling factor, such as 0.55, 3.");
  },
  write: (pair) => pair.join(", "),
};

/** `replace` takes a map on which nothing of the work so far has a place. */
export function mapSection(
  map: Store<MapWork>,
  size: Store<string>,
  replace: (map: MapWork) => void,
): HTMLElement {
  const title = h("p", { className: "map-name" });
  const name = () => {
    const { main, strokes } = map.value;
    const parts = [baseName(main), size.value, strokes.length > 0 && "painted"];
    title.textContent = parts.filter(Boolean).join(" · ");
  };
  map.watch(name);
  size.watch(name);
  const create = async () => {
    const sides = new Variable<{ width?: number; height?: number }>({ width: 40, height: 28 });
    const range = { min: 1, max: LONGEST_NEW_SIDE, isWhole: true };
    const width = numberField("Width", sides.at("width"), { ...range, placeholder: "40" });
    const height = numberField("Height", sides.at("height"), { ...range, placeholder: "28" });
    if (!(await ask("A new map", "Create", width, height))) return;
    replace(drawnMap("map.txt", [sides.value.width ?? 40, sides.value.height ?? 28], () => false));
  };
  const wipe = button("Clear paint", () => map.update({ strokes: [] }));
  map.watch(({ strokes }) => {
    wipe.disabled = strokes.length === 0;
  });
  return section("Map", title, actions(button("New map…", create), wipe));
}

/** Only what suits the kind of file is offered. `more` are for a ROS map. */
export function readingFold(
  map: Store<MapWork>,
  replace: (map: MapWork) => void,
  draftRules: () => Promise<string>,
  ...more: Child[]
) {
  const reading = map.at("reading");
  const pathsLike = (pattern: RegExp) =>
    map.value.files.map(({ path }) => path).filter((path) => pattern.test(path));
  const fileField = (label: string, name: "moves" | "links" | "speed" | "rules", like: RegExp) =>
    each(map.at("files"), () => [
      selectField(label, reading.at(name), [
        [undefined, "None"],
        ...pathsLike(like).map((path) => [path, baseName(path)] as const),
      ]),
    ]);
  const masks = each(map.at("files"), () => {
    const others = pathsLike(/\.ya?ml$/i).filter((path) => path !== map.value.main);
    return others.map((path) => keepoutField(reading, path));
  });
  const main = map.map(
    (it) => it.main,
    (main) =>
      replace({ ...map.value, files: [...map.value.files], main, reading: {}, strokes: [] }),
  );
  const is = (format: Reading["format"], names: RegExp) =>
    map.map((it) => (it.reading.format ? it.reading.format === format : names.test(it.main)));
  const draft = async () => {
    const [before, text] = [map.value, await draftRules()];
    if (map.value === before) map.set(withAdditions(before, [textFile("draft-rules.toml", text)]));
    notify("The draft is a guess. To change it, open these files under Levels and save its rules.");
  };
  const drafter = button("Draft rules", draft);
  drafter.dataset.option = "draftRules";
  const add = async () => map.set(withAdditions(map.value, await pickFiles()));

  return fold(
    "Reading the map",
    reading.map((it) => Object.keys(it).length),
    each(map.at("files"), (files) => [
      files.length > 1 &&
        selectField(
          "Map file",
          main,
          files.map(({ path }) => [path, path.split("/").slice(-2).join("/")]),
        ),
    ]),
    selectField("Format", reading.at("format"), [
      [undefined, "By content"],
      ...FORMATS.map((format) => [format, format] as const),
    ]),
    checkField("Numbers are weights", reading.at("weights"), { hint: "Then 0 is a wall." }),
    fileField("Rules file", "rules", /\.toml$/i),
    when(
      map.map((it) => it.reading.rules || is("editor", /\.(ldtk|tm[xj]|json)$/i).value),
      textField("Level", reading.at("level"), { placeholder: "the only one" }),
      checkField("One-ways and teleporters act", reading.at("asPlayed")),
      actions(drafter),
    ),
    when(
      is("ros", /\.ya?ml$/i),
      numberField("Robot's radius, m", reading.at("radius"), { placeholder: "0" }),
      typedField("Inflation", reading.at("inflation"), PAIR, { placeholder: "radius, scaling" }),
      masks,
      fileField("Speed mask", "speed", /\.ya?ml$/i),
      checkField("Unknown cells are open", reading.at("unknown")),
      selectField("Pixels as in", reading.at("nav2"), [
        [undefined, "Jazzy"],
        ["humble", "Humble"],
      ]),
      ...more,
    ),
    fileField("Factors of moves", "moves", /\.npy$/i),
    fileField("Links", "links", /\.(csv|tsv|txt)$/i),
    actions(button("Add files…", add)),
  );
}

function keepoutField(reading: Store<Reading>, path: string): HTMLElement {
  const isOn = reading.map<boolean | undefined>(
    ({ keepout }) => keepout?.includes(path),
    (isOn) => {
      const others = reading.value.keepout?.filter((it) => it !== path) ?? [];
      const keepout = isOn ? [...others, path] : others;
      reading.update({ keepout: keepout.length > 0 ? keepout : undefined });
    },
  );
  return checkField(`Keep out of ${baseName(path)}`, Object.assign(isOn, { name: "keepout" }));
}

/** The parts of the form that choose a level, and say what to ask of it. */

import type { Cell } from "../board/cells.js";
import { attempt } from "../search/attempt.js";
import type { Desk } from "../shell/view.js";
import { ask, button, h } from "../ui/dom.js";
import { Editor } from "../ui/editor.js";
import {
  actions,
  checkField,
  each,
  fold,
  numberField,
  section,
  selectField,
  textField,
  when,
} from "../ui/fields.js";
import { baseName, textFile, textOf, withFiles } from "../work/files.js";
import { type Store, Variable } from "../work/store.js";
import { levelFiles, openPasted, prepared } from "./opening.js";
import { Drawing, MOST_BYTES_EDITED } from "./painting/drawing.js";
import { keyStore, type RulesText } from "./rules/fields.js";
import { tableAt, withKey, withKeyAside, withKeyBack } from "./rules/toml.js";
import type { levels } from "./solver.js";
import { kindOf, mainBytes, textWork, type Work } from "./work.js";

type LevelDesk = Desk<typeof levels>;

const LONGEST_SIDE = 512;
const JUMP = ["jump_height", "jump_length"];

async function askSize(title: string, confirm: string, size: Cell): Promise<Cell | undefined> {
  const sides = size.map((side) => new Variable<number | undefined>(side));
  const range = { min: 3, max: Math.max(LONGEST_SIDE, ...size), isWhole: true };
  const fields = sides.map((side, axis) => numberField(axis ? "Height" : "Width", side, range));
  if (!(await ask(title, confirm, ...fields))) return undefined;
  return [sides[0]?.value ?? size[0], sides[1]?.value ?? size[1]];
}

export function levelSection(desk: LevelDesk): HTMLElement {
  const { work, outcome } = desk;
  const create = async () => {
    const size = await askSize("A new level", "Create", [15, 10]);
    if (!size) return;
    const room = new Drawing(textWork("level.txt", "###\n#@#\n###"));
    room.resize(size);
    if (size[0] + size[1] > 6) room.paint([size[0] - 2, size[1] - 2], { is: "exit" });
    work.set(room.work);
  };
  const resize = async () => {
    const drawing = new Drawing(work.value);
    const size = await askSize("Resize the level", "Resize", drawing.size);
    if (!size) return;
    drawing.resize(size);
    work.set(drawing.work);
  };
  const paste = async () => {
    const text = new Variable("");
    const area = new Editor(text, "Level to open", "Text, or Sokoban").element;
    if ((await ask("Paste a level", "Open", area)) && text.value)
      await openPasted(desk, text.value);
  };

  const restart = () => work.value.play && "";
  const main = work.map(
    (it) => it.main,
    async (main) => {
      const { level: _, play: __, ...rest } = work.value;
      work.set(await prepared(desk, { ...rest, main }));
    },
  );
  const paths = work.at("files").map((files) => levelFiles(files).map(({ path }) => path));
  const files = () => {
    const choices = paths.value.map((path) => [path, baseName(path)] as const);
    const name = each(main, (path) => [h("p", { className: "map-name" }, baseName(path))]);
    return [choices.length > 1 ? selectField("File", main, choices) : name];
  };
  const names = outcome.map((it) => it?.result?.names ?? []);
  const menu = () => {
    const all = names.value;
    const level = work.map(
      (it) => all.find((name) => name === it.level) ?? all[0],
      (level) => work.update({ level, play: restart() }),
    );
    const choices = all.map((name) => [name, name] as const);
    return [all.length > 0 && selectField("Level", level, choices)];
  };
  const isText = work.map((it) => kindOf(it) !== "editor");
  return section(
    "Level",
    each(paths.map(String), files),
    each(names.map(String), menu),
    actions(
      button("New…", create),
      when(isText, button("Resize…", resize)),
      button("Paste…", paste),
    ),
  );
}

/** A level has these in its rules file if it has one, and else in its flags. */
export function checkSection(work: Store<Work>, rules: RulesText): HTMLElement {
  const options = work.at("options");
  const text = () => (kindOf(work.value) === "sokoban" ? undefined : rules.value || undefined);
  const setting = (label: string, name: "consume" | "collectAll", key: string, on: unknown) => {
    const isOn = new Variable<boolean | undefined>(undefined);
    const inRules = () => tableAt(text(), "settings")[key];
    const follow = () => isOn.set(Boolean(options.value[name] ?? inRules()));
    work.watch(follow);
    rules.watch(follow);
    const set = (wanted: boolean | undefined) => {
      const [step, before, value] = [{}, text(), wanted ? on : undefined];
      const isList = Array.isArray(inRules());
      if (isList) rules.set(withKeyAside(before ?? "", "settings", key), step);
      else if (before) rules.set(withKey(before, "settings", key, value), step);
      options.update({ [name]: before ? undefined : value }, step);
    };
    return checkField(
      label,
      isOn.map((it) => it, set),
    );
  };
  const gravity = rules.map<boolean | undefined>(
    (it) => tableAt(it, "settings").gravity === true,
    (isOn) => {
      const isText = kindOf(work.value) !== "editor";
      const spelled = isText ? new Drawing(work.value).requireLegend().work : work.value;
      let text = withKey(spelled.rules ?? rules.value ?? "", "settings", "gravity", isOn);
      for (const key of isOn ? [] : JUMP) text = withKeyAside(text, "settings", key);
      for (const key of isOn ? JUMP : []) text = withKeyBack(text, "settings", key);
      work.set({ ...spelled, rules: text });
    },
  );
  const cells = { max: 1e6, isWhole: true, placeholder: "1" };
  const jump = (label: string, key: string) =>
    numberField(label, keyStore(rules, "settings", key), cells);
  const hasKeys = work.map((it) => kindOf(it) !== "sokoban");
  return section(
    "Check",
    when(
      hasKeys,
      setting("Doors spend their keys", "consume", "consume", "all"),
      setting("The exit needs every treasure", "collectAll", "collect_all", true),
      checkField("Side view, with gravity", gravity),
      when(gravity, jump("Jump height", "jump_height"), jump("Jump length", "jump_length")),
    ),
    checkField("Only whether it can be finished", options.at("finishable"), {
      hint: "As for a puzzle with undo. It shows a solution, and looks for no soft lock.",
    }),
    checkField("Find a shortest tour", options.at("tour")),
  );
}

export function moreFolds(work: Store<Work>): HTMLElement[] {
  const options = work.at("options");
  const isPack = options.map<boolean | undefined>(
    (it) => Boolean(it.format),
    (isOn) => options.update({ format: isOn ? "sokoban" : undefined }),
  );
  const isText = work.map((it) => kindOf(it) !== "editor");
  const bytes = work.map((it) =>
    isText.value && mainBytes(it).length <= MOST_BYTES_EDITED ? mainBytes(it) : undefined,
  );
  const decoded = new Variable<string | undefined>(undefined);
  bytes.watch((it) => decoded.set(it && attempt(() => textOf(it))));
  const text = decoded.map(
    (it) => it ?? "",
    (text, step) => {
      const { files, main } = work.value;
      work.update({ files: withFiles(files, [textFile(main, text)]) }, step);
    },
  );
  const inUse = options.map((it) => ["holding", "seconds"].filter((key) => key in it).length);
  return [
    when(
      decoded.map((it) => it !== undefined),
      fold(
        "Level as text",
        null,
        new Editor(text, "Level as text").element,
        checkField("A Sokoban pack", isPack),
      ),
    ),
    fold(
      "Keys and time",
      inUse,
      textField("Start with keys", options.at("holding"), { placeholder: "none" }),
      numberField("Seconds to search", options.at("seconds"), { max: 1e6, placeholder: "60" }),
    ),
  ];
}

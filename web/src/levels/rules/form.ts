/** The rules file, as rows and as text. */

import type { Desk } from "../../shell/view.js";
import { button, type Child, h } from "../../ui/dom.js";
import { Editor } from "../../ui/editor.js";
import { actions, checkField, each, fold, when } from "../../ui/fields.js";
import { counted } from "../../ui/words.js";
import type { levels } from "../solver.js";
import { kindOf } from "../work.js";
import { keyStore } from "./fields.js";
import { type RuleSources, ruleRows } from "./rows.js";
import { rulesIn, withRules } from "./toml.js";

export function rulesFolds(desk: Desk<typeof levels>, sources: RuleSources): Child[] {
  const { work, outcome } = desk;
  const { text, selection } = sources;
  const kind = work.map(kindOf);
  const redraft = async () =>
    work.update({ rules: kind.value === "editor" ? undefined : await desk.call("draft", []) });
  const complete = async () =>
    text.set(withRules(text.value ?? "", await desk.call("lackingRules", [])));
  const unruled = (count: number) => [
    count > 0 &&
      h(
        "div",
        { className: "message" },
        h("p", {}, `No rule is for the pieces on ${counted(count, "cell")}.`),
        button("Draft rules for them", complete),
      ),
  ];
  const say = (words: string) => h("p", { className: "note" }, words);
  const empty = keyStore<string>(text, "settings", "empty");
  const isEmptyWall = empty.map<boolean | undefined>(
    (it) => it === "wall",
    (isOn) => empty.set(isOn ? "wall" : undefined),
  );
  const setting = (label: string, key: string) =>
    checkField(label, keyStore(text, "settings", key));

  const rows = fold(
    "What the pieces mean",
    text.map((it) => rulesIn(it)?.rules.length ?? 0),
    when(
      work.map((it) => it.rules === undefined && kindOf(it) === "editor"),
      say(
        "This is a draft, guessed from names. Read it through, and point at a row to see its cells.",
      ),
    ),
    when(
      text.map((it) => !it),
      say("This level is in the plain alphabet. Other characters need a legend."),
      actions(button("Draft a legend", redraft)),
    ),
    when(
      text.map((it) => !rulesIn(it)),
      say("The text of the rules is not TOML. Mend it below."),
    ),
    each(
      selection.map((it) => it?.unruled.length ?? 0),
      unruled,
    ),
    ruleRows(sources),
    when(
      kind.map((it) => it === "editor"),
      checkField("An empty cell is a wall", isEmptyWall),
    ),
    when(
      work.map((it) => /\.ldtk$/i.test(it.main)),
      setting("The levels are one world", "join"),
    ),
    when(text, setting("With no start, enter from outside", "from_outside")),
  );
  // It opens where there is something to read through or to settle.
  const isWanted = outcome.map(
    (it) =>
      it &&
      Boolean(
        it.result?.draft ?? it.result?.unsettled ?? it.result?.sketch?.selection.unruled.length,
      ),
  );
  isWanted.watch((it) => {
    rows.open = Boolean(it) || rows.contains(document.activeElement);
  });
  const again = when(work.at("rules"), actions(button("Start again from a draft", redraft)));
  const typed = text.map(
    (it) => it ?? "",
    (it, step) => text.set(it, step),
  );
  const editor = new Editor(typed, "Rules as text");
  outcome.watch((it) => {
    const [, line] = /rules\.toml: line (\d+)/.exec(it?.failure?.message ?? "") ?? [];
    editor.mark(line ? { line: Number(line) } : undefined);
  });
  const asText = fold("Rules as text", null, editor.element, again);
  return [
    when(
      kind.map((it) => it !== "sokoban"),
      rows,
      asText,
    ),
  ];
}

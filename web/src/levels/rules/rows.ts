/** A row for each `[[rule]]`. All that it shows is read from the text, and all that it changes is there. */

import { h } from "../../ui/dom.js";
import { type Choices, each, selectField } from "../../ui/fields.js";
import { counted } from "../../ui/words.js";
import type { Store } from "../../work/store.js";
import type { Note, Selection } from "../opened.js";
import { guess, keyField, type RulesText } from "./fields.js";
import {
  furtherKeys,
  GROUNDS,
  isUnsettled,
  MEANINGS,
  namesIn,
  neededKeys,
  only,
  SELECTORS,
  THINGS,
  withMeaning,
} from "./meanings.js";
import { isTable, listOf, rulesIn, type Table, tableAt, tableIn, written } from "./toml.js";

export interface RuleSources {
  text: RulesText;
  /** What the draft has found of each kind of piece. */
  notes: Store<readonly Note[] | undefined>;
  selection: Store<Selection | undefined>;
  /** The rule whose cells are pointed out. */
  pointed: Store<number | undefined>;
}

/** With more, the page would hang as it made them. */
const MOST_ROWS = 1_000;

const choicesOf = (names: Iterable<string>): Choices<string | undefined> =>
  [...names].map((name) => [name, MEANINGS.get(name)?.label ?? name]);

/** The draft tells rules of one kind apart by `where`. */
const kindSelected = ({ where: _, ...rule }: Table) => written(only(rule, SELECTORS));

export function ruleRows(sources: RuleSources): HTMLElement {
  const { text, notes, pointed } = sources;
  const selectors = text.map((it) => written(rulesIn(it)?.rules.map((it) => only(it, SELECTORS))));
  const rows = () => {
    // A row that goes is not told that the pointer has left it.
    pointed.set(undefined);
    const byKind = new Map(
      notes.value?.map((it) => [kindSelected(tableIn(it.selector) ?? {}), it]),
    );
    const rules = rulesIn(text.value)?.rules ?? [];
    const rest = `${counted(rules.length - MOST_ROWS, "more rule")} can be edited as text.`;
    return [
      ...rules
        .slice(0, MOST_ROWS)
        .map((rule, index) => row(sources, index, byKind.get(kindSelected(rule)))),
      rules.length > MOST_ROWS && h("p", { className: "note" }, rest),
    ];
  };
  // A row stays while its meaning changes, and so keeps the focus.
  return each(notes.map(written), () => [each(selectors, rows)]);
}

function row({ text, selection, pointed }: RuleSources, index: number, note?: Note): HTMLElement {
  const rule = text.map((it) => tableAt(it, index));
  const mean = (names: string[]) =>
    text.set(withMeaning(text.value ?? "", index, names, (key) => guess(key, note)));
  const first = rule.map<string | undefined>(
    (it) => namesIn(it)[0],
    (name = "?") => mean([name, ...(THINGS.includes(name) ? namesIn(rule.value).slice(1) : [])]),
  );
  const ground = rule.map<string | undefined>(
    (it) => namesIn(it)[1],
    (name) => mean([first.value ?? "?", ...(name ? [name] : [])]),
  );
  const names = rule.map((it) => namesIn(it).join());
  const fieldsOf = (keys: string[]) => keys.map((key) => keyField(text, index, key, note));
  const needed = () => neededKeys(namesIn(rule.value));
  const optional = () => [
    THINGS.includes(first.value ?? "") &&
      selectField("Lies on", ground, [[undefined, "Floor"], ...choicesOf(GROUNDS)]),
    ...fieldsOf([...furtherKeys(namesIn(rule.value)).slice(needed().length), "label"]),
  ];

  const [title = "All else", ...narrowing] = selectorWords(rule.value, note);
  const count = h("span");
  const more = h("details", {}, h("summary", {}, h("span", {}, count, ...narrowing.map(dotted))));
  more.addEventListener("toggle", () => more.append(...remarks(note), each(names, optional)), {
    once: true,
  });
  const element = h(
    "div",
    { className: "rule", role: "group", ariaLabel: title },
    selectField(title, first, choicesOf(MEANINGS.keys())),
    more,
    ...(note?.advice ?? []).map((advice) => h("p", { className: "advice" }, `Hint: ${advice}`)),
    each(names, () => fieldsOf(needed())),
  );
  rule.watch((it) => element.classList.toggle("unsettled", isUnsettled(it)), element);
  selection.watch((it) => {
    const cells = it?.rules[index]?.length;
    element.classList.toggle("absent", cells === 0);
    count.textContent = cells === undefined ? "" : cells ? counted(cells, "cell") : "None here";
  }, element);
  for (const type of ["pointerenter", "focusin"]) {
    element.addEventListener(type, () => pointed.set(index));
  }
  for (const type of ["pointerleave", "focusout"]) {
    element.addEventListener(type, () => pointed.value === index && pointed.set(undefined));
  }
  return element;
}

const dotted = (words: string) => ` · ${words}`;

/** The most telling comes first. */
function selectorWords(rule: Table, note: Note | undefined): string[] {
  const any = (value: unknown) => listOf(value).join(", ");
  return Object.entries(only(rule, SELECTORS)).map(([key, value]) => {
    if (isTable(value)) {
      const fields = Object.entries(value).map(([name, it]) => `${name} is ${any(it) || "empty"}`);
      return fields.join(" and ");
    }
    if (key === "char") return `Character ${listOf(value).map(written).join(" ")}`;
    if (key === "tile") return `Tile ${any(value)}${note?.clues[0] ? `: ${note.clues[0]}` : ""}`;
    const isName = ["class", "entity", "name", "value"].includes(key) && typeof value !== "number";
    return isName ? any(value) : `${key} ${any(value)}`;
  });
}

function remarks(note: Note | undefined): HTMLElement[] {
  if (!note) return [];
  const fields = note.fields.map(
    ({ name, values, has_links }) => `Field ${name}: ${has_links ? "links" : values.join(", ")}`,
  );
  const tags = note.tags.length > 0 ? [`Tags: ${note.tags.join(", ")}`] : [];
  const lines = [`${note.count} in the file, on ${note.layers.join(", ")}`, ...tags, ...fields];
  return lines.map((line) => h("p", {}, line));
}

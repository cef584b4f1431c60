/** A field for each further key of a rule. */

import { h } from "../../ui/dom.js";
import {
  type Choices,
  checkField,
  type Notation,
  selectField,
  typedField,
} from "../../ui/fields.js";
import type { Store } from "../../work/store.js";
import type { Note } from "../opened.js";
import { isTable, tableAt, tableIn, type Where, withKey, written } from "./toml.js";

export type RulesText = Store<string | undefined>;

/** It holds the value as it is written, since each reading of the file makes new tables. */
export function keyStore<T>(text: RulesText, where: Where, key: string): Store<T | undefined> {
  const values = new Map<string, unknown>();
  const get = (rules: string | undefined) => {
    const value = tableAt(rules, where)[key];
    if (!values.has(written(value))) values.set(written(value), value);
    return values.get(written(value)) as T | undefined;
  };
  return text.map(get, (value, step) =>
    text.set(withKey(text.value ?? "", where, key, value), step),
  );
}

const FIELD = "field: ";

/** A name needs no quotes, a field is `field: colour`, and all else is TOML. */
const VALUE: Notation<unknown> = {
  read(text) {
    if (text.startsWith(FIELD.trim())) return { field: text.slice(FIELD.length - 1).trim() };
    if (!/^[[{]|^\d+$|^'/.test(text)) return text;
    const value = tableIn(`it = ${text}`)?.it;
    if (value === undefined) throw new Error('Write a list as [4, 2] or ["a", "b"].');
    return value;
  },
  write(value) {
    if (isTable(value) && typeof value.field === "string") return FIELD + value.field;
    if (typeof value !== "string") return written(value);
    return /^([[{]|\d+$|field:)/.test(value) ? `'${value}'` : value;
  },
};

interface KeyLook {
  label: string;
  /** What its absence means. Without this or `choices`, it is a switch. */
  placeholder?: string;
  choices?: Choices<unknown>;
  /** It may be read from a field of the piece. */
  isOfField?: true;
  offers?: readonly string[];
}

const LOOKS: Record<string, KeyLook> = {
  key: { label: "Key", placeholder: "none", isOfField: true },
  opens: { label: "Opens", placeholder: "label or [x, y]", isOfField: true },
  to: { label: "Leads to", placeholder: "label or [x, y]", isOfField: true },
  heading: { label: "Heading", placeholder: "", isOfField: true, offers: [..."NESW"] },
  signal: { label: "Signal", placeholder: "its own", isOfField: true },
  when: { label: "Open when", placeholder: "always", isOfField: true },
  cost: { label: "Keys it takes", placeholder: "1", isOfField: true },
  label: { label: "Called", placeholder: "by its name", isOfField: true },
  removes: { label: "Takes away", placeholder: "no key" },
  jump_height: { label: "Jump height", placeholder: "as it was" },
  jump_length: { label: "Jump length", placeholder: "as it was" },
  walk_over: { label: "Floor while it is shut" },
  both_ways: { label: "Leads back too" },
  sets: {
    label: "Sets it",
    choices: [
      [undefined, "By default"],
      ["toggle", "On and off"],
      ["on", "On"],
      ["off", "Off"],
    ],
  },
  merge: {
    label: "If they touch",
    choices: [
      [undefined, "By default"],
      [true, "They are one"],
      [false, "They are many"],
    ],
  },
};

export function keyField(text: RulesText, index: number, key: string, note?: Note): HTMLElement {
  const { label, placeholder, choices, isOfField, offers = [] } = LOOKS[key] as KeyLook;
  if (choices) return selectField(label, keyStore(text, index, key), choices);
  if (placeholder === undefined) return checkField(label, keyStore(text, index, key));
  const fields = isOfField ? (note?.fields ?? []).map(({ name }) => FIELD + name) : [];
  const options = [...offers, ...fields].map((value) => new Option(value));
  const list = h("datalist", { id: `offers-${index}-${key}` }, ...options);
  const input = h("input", { type: "text" });
  input.setAttribute("list", list.id);
  const field = typedField(label, keyStore(text, index, key), VALUE, { placeholder }, input);
  field.append(list);
  return field;
}

/** A first value for a key that a new meaning needs. */
export function guess(key: string, note: Note | undefined): unknown {
  const isLink = key === "opens" || key === "to";
  const likely = key === "heading" ? /head|dir|fac/i : /key|colou?r|lock|signal|channel/i;
  const field = note?.fields.find((it) => (isLink ? it.has_links : likely.test(it.name)));
  if (field) return { field: field.name };
  return { key: "key", signal: "signal", when: "signal", heading: "E" }[key];
}

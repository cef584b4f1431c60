/** Controls that show a {@link Store} and change it. An empty one stands for `undefined`. */

import { complain } from "../shell/notices.js";
import type { Store } from "../work/store.js";
import { type Child, fill, h } from "./dom.js";
import { figure, t } from "./words.js";

interface Hints {
  /** What an empty field means. */
  placeholder?: string;
  /** Shown on hover. */
  hint?: string;
}

/** A message that names the option `name` points to this row. */
function row(label: string, name: string, control: HTMLElement, { hint }: Hints): HTMLElement {
  const settings = { className: "field", "data-option": name, title: hint && t(hint) };
  return h("label", settings, h("span", {}, t(label)), control);
}

/** How a value is typed. `read` throws an error that says what to write instead. */
export interface Notation<T> {
  read(text: string): T;
  write(value: T): string;
}

/** Each key changes the value if the text can be read, and one visit to the field is one step. */
export function typedField<T>(
  label: string,
  store: Store<T | undefined>,
  notation: Notation<T>,
  hints: Hints = {},
  input = h("input", { type: "text" }),
): HTMLElement {
  Object.assign(input, { placeholder: t(hints.placeholder ?? ""), spellcheck: false });
  let [step, isTyping] = [{}, false];
  input.oninput = () => {
    input.setCustomValidity("");
    try {
      isTyping = true;
      const text = input.value.trim();
      if (!input.validity.badInput) store.set(text ? notation.read(text) : undefined, step);
    } catch (error) {
      input.setCustomValidity(t((error as Error).message));
    } finally {
      isTyping = false;
    }
  };
  input.onchange = () => {
    step = {};
    // In a dialog, that is done on confirming.
    if (!input.form) input.reportValidity();
  };
  store.watch((value) => {
    if (isTyping) return;
    input.value = value === undefined ? "" : notation.write(value);
    input.setCustomValidity("");
  }, input);
  return row(label, store.name, input, hints);
}

export interface Range {
  /** The default is 0. */
  min?: number;
  max?: number;
  isWhole?: boolean;
}

export function numberField(
  label: string,
  store: Store<number | undefined>,
  { min = 0, max = Infinity, isWhole = false, ...hints }: Range & Hints = {},
): HTMLElement {
  const read = (text: string) => {
    const value = Number(text);
    if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
    const range = max < Infinity ? `from ${min} to ${figure(max)}` : `of ${min} or more`;
    throw new Error(`Give a ${isWhole ? "whole " : ""}number ${range}.`);
  };
  const input = h("input", { type: "number", min: String(min), step: isWhole ? "1" : "any" });
  return typedField(label, store, { read, write: String }, hints, input);
}

export function textField(label: string, store: Store<string | undefined>, hints: Hints = {}) {
  return typedField(label, store, { read: String, write: String }, hints);
}

/** A value that the store refuses does not stay in its control. */
function bind<T>(control: HTMLElement, store: Store<T>, read: () => T, show: (value: T) => void) {
  control.onchange = () => {
    try {
      store.set(read());
    } catch (error) {
      show(store.value);
      complain(error);
    }
  };
  store.watch(show, control);
}

/** Off is `undefined`. */
export function checkField(label: string, store: Store<boolean | undefined>, hints: Hints = {}) {
  const box = h("input", { type: "checkbox" });
  const show = (value: boolean | undefined) => {
    box.checked = Boolean(value);
  };
  bind(box, store, () => box.checked || undefined, show);
  return row(label, store.name, box, hints);
}

/** Each value with its label. */
export type Choices<T> = readonly (readonly [value: T, label: string])[];

/** The labels are not translated here, since they may be the user's. */
export function selectField<T>(label: string, store: Store<T>, choices: Choices<T>, hints = {}) {
  const select = h("select", {}, ...choices.map(([, words]) => new Option(words)));
  const show = (value: T) => {
    select.selectedIndex = choices.findIndex(([choice]) => choice === value);
  };
  bind(select, store, () => choices[select.selectedIndex]?.[0] as T, show);
  return row(label, store.name, select, hints);
}

let groups = 0;

/** A few choices side by side. `decorate` gives what stands before a label. */
export function segments<T>(
  label: string,
  store: Store<T>,
  choices: Choices<T>,
  decorate: (value: T) => Child = () => null,
): HTMLElement {
  const name = `choice-${groups++}`;
  const segment = ([value, words]: Choices<T>[number]) => {
    const radio = h("input", { type: "radio", name, onchange: () => store.set(value) });
    store.watch((chosen) => {
      radio.checked = chosen === value;
    }, radio);
    return h("label", { title: t(words) }, radio, decorate(value), h("span", {}, t(words)));
  };
  const settings = { className: "segments", role: "radiogroup", ariaLabel: t(label) };
  return h("div", settings, ...choices.map(segment));
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", {}, h("h2", {}, t(title)), ...children);
}

/** A section that is closed until it is wanted. It counts the fields in it that are in use. */
export function fold(title: string, inUse: Store<number> | null, ...children: Child[]) {
  const badge = h("span", { className: "badge" });
  inUse?.watch((count) => fill(badge, count > 0 && String(count)));
  return h("details", {}, h("summary", {}, t(title), badge), ...children);
}

/** Shows its children only while `store` holds. */
export function when(store: Store<unknown>, ...children: Child[]): HTMLElement {
  const element = h("div", { className: "group" }, ...children);
  store.watch((value) => {
    element.hidden = !value;
  });
  return element;
}

/** Is made anew whenever `store` changes. */
export function each<T>(store: Store<T>, make: (value: T) => Child[]): HTMLElement {
  const element = h("div", { className: "group" });
  store.watch((value) => fill(element, ...make(value)));
  return element;
}

export function actions(...buttons: Child[]): HTMLElement {
  return h("div", { className: "actions" }, ...buttons);
}

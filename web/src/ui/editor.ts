/** A field for lines of text, which numbers them and can point at one. */

import "./editor.css";
import { complain } from "../shell/notices.js";
import type { Store } from "../work/store.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** Only so many lines have their numbers written, from the first that is in sight. */
const NUMBERED_LINES = 120;
/** Milliseconds of rest after which typing is a new step to undo. */
const REST = 1_000;

/** Both count from 1. */
export interface Place {
  line: number;
  column?: number | undefined;
}

/** Where a message of the library says that the fault is. */
export function placeIn(message = ""): Place | undefined {
  const [, line, column] = /^line (\d+)(?:, column (\d+))?: /.exec(message) ?? [];
  return line ? { line: Number(line), column: column ? Number(column) : undefined } : undefined;
}

export class Editor {
  readonly field = h("textarea", {
    wrap: "off",
    spellcheck: false,
    translate: false,
    autocapitalize: "off",
    autocomplete: "off",
  });
  #numbers = h("pre", { ariaHidden: "true" });
  readonly element = h("div", { className: "editor" }, this.#numbers, this.field);
  #lineCount = 1;
  #fault: Place | undefined;
  /** The page must not scroll the text away from under the caret. */
  #isTyping = false;

  constructor(text: Store<string>, label: string, placeholder = "") {
    const field = Object.assign(this.field, { ariaLabel: t(label), placeholder: t(placeholder) });
    let [step, typedAt] = [{}, -Infinity];
    field.addEventListener("input", ({ timeStamp, inputType }) => {
      const wasTyping = this.#isTyping && timeStamp < typedAt + REST;
      [this.#isTyping, typedAt] = [inputType !== "insertFromPaste", timeStamp];
      if (!wasTyping || !this.#isTyping) step = {};
      try {
        text.set(field.value, step);
      } catch (error) {
        field.value = text.value;
        complain(error);
      }
    });
    field.addEventListener("scroll", () => this.#number());
    text.watch((value) => {
      if (field.value !== value) this.#replace(value);
      this.#lineCount = field.value.split("\n").length;
      this.#number();
    });
  }

  mark(fault: Place | undefined): void {
    this.#fault = fault;
    this.field.ariaInvalid = String(Boolean(fault));
    this.element.style.setProperty("--fault", String(fault?.line ?? 0));
    if (fault && !this.#isTyping) this.#scrollTo(fault.line);
    this.#number();
  }

  /** Selects the word at a place, or with no column its whole line. */
  select({ line, column }: Place): void {
    const lines = this.field.value.split("\n");
    const letters = [...(lines[line - 1] ?? "")];
    const before = [...lines.slice(0, line - 1), letters.splice(0, (column ?? 1) - 1).join("")];
    const start = before.join("\n").length;
    const [chosen = ""] = (column ? /^\d+|^./u : /.*/).exec(letters.join("")) ?? [];
    this.field.setSelectionRange(start, start + chosen.length);
    this.field.focus();
    this.#scrollTo(line);
  }

  /** The caret goes to the first difference, which after an undo is where the typing was. */
  #replace(text: string): void {
    const before = this.field.value;
    let same = 0;
    while (same < text.length && text[same] === before[same]) same++;
    [this.field.value, this.#isTyping] = [text, false];
    this.field.setSelectionRange(same, same);
    this.#scrollTo(text.slice(0, same).split("\n").length);
  }

  get #lineHeight(): number {
    return Number.parseFloat(getComputedStyle(this.field).lineHeight);
  }

  #scrollTo(line: number): void {
    this.field.scrollTop = line * this.#lineHeight - this.field.clientHeight / 2;
  }

  #number(): void {
    const { scrollTop } = this.field;
    const above = scrollTop && Math.floor(scrollTop / this.#lineHeight);
    // An input that ends too soon is at fault on a line that it does not have.
    const last = Math.max(this.#lineCount, this.#fault?.line ?? 0);
    const length = Math.min(last - above, NUMBERED_LINES);
    this.#numbers.textContent = Array.from({ length }, (_, index) => above + index + 1).join("\n");
    this.#numbers.style.translate = `0 calc(${above}lh - ${scrollTop}px)`;
    this.element.style.setProperty("--digits", String(Math.max(2, String(last).length)));
  }
}

import { fill, h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import type { Scene } from "./scene.js";

/** The library escapes any text in its drawings, and the page's policy runs no script in them. */
function drawing(svg: string): Element | null {
  const parsed = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
  for (const text of parsed?.querySelectorAll("text") ?? []) text.textContent = t(text.textContent);
  return parsed;
}

/** What the symbols and the colours of a scene mean. */
export class Legend {
  readonly element = h("section", { className: "legend", hidden: true });
  #shown = "";

  clear(): void {
    this.show({ title: "", summary: "", legend: [], captions: [], notes: [] });
  }

  show({ legend, captions, notes }: Scene["words"]): void {
    // Most changes leave it as it is.
    const key = JSON.stringify([legend, captions, notes]);
    if (key === this.#shown) return;
    this.#shown = key;
    const lines = legend.map(({ sample, meaning }) =>
      h("li", {}, drawing(sample), h("span", {}, t(meaning))),
    );
    const scales = captions.flatMap(({ scale, layers }) => [
      drawing(scale),
      ...layers.map(({ name, detail, scale }) =>
        h("div", { "data-layer": name }, drawing(scale), h("p", {}, t(detail))),
      ),
    ]);
    const remarks = notes.map((note) => h("p", {}, t(note)));
    fill(this.element, h("h2", {}, t("Legend")), h("ul", {}, ...lines), ...scales, ...remarks);
    this.element.hidden = lines.length === 0 && !scales.some(Boolean);
  }
}

/** The panels of a scene and their replay, drawn by the scripts of the replay pages. */

import type { Painter } from "#page/painter.js";
import { type Cell, Panel } from "#page/panel.js";
import { Player } from "#page/player.js";
import { type Tool, View } from "#page/view.js";
import { button, fill, h, iconButton } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { KEYBOARD_HELP, keyboardFor } from "./keyboard.js";
import { Legend } from "./legend.js";
import type { Scene } from "./scene.js";

const SPEEDS = { "¼×": 0.25, "1×": 1, "4×": 4, "16×": 16 };

/** The player finds these by name, and gives them their actions. */
function replayControls(): Record<string, HTMLElement> {
  const none = () => {};
  const speeds = Object.entries(SPEEDS).map(
    ([label, speed]) => new Option(label, String(speed), false, speed === 1),
  );
  const timed = {
    back: iconButton("Step back", "back", none),
    play: button("Play", none, { className: "play" }),
    forward: iconButton("Step forward", "forward", none),
    slider: h("input", { type: "range", min: "0", ariaLabel: t("Moment") }),
    speed: h("select", { ariaLabel: t("Speed") }, ...speeds),
    whole: button("Show all", none),
  };
  for (const control of Object.values(timed)) control.classList.add("timed");
  const plain = new Option(t("Plain floor"), "");
  return {
    ...timed,
    layer: h("select", { ariaLabel: t("Colours of the floor"), hidden: true }, plain),
    "zoom-out": iconButton("Zoom out", "minus", none),
    "zoom-in": iconButton("Zoom in", "plus", none),
    fit: iconButton("Fit", "fit", none),
  };
}

export class Board {
  readonly panels = h("div", { className: "panels" });
  readonly controls = h("div", { className: "replay", role: "group", ariaLabel: t("Replay") });
  readonly legend = new Legend();
  readonly player: Player;
  /** Whether each new scene plays by itself, once no gesture is under way. */
  autoplay = false;
  /** Is offered each key on the first panel before anything else, and says whether it took it. */
  onKey: ((event: KeyboardEvent) => boolean) | null = null;
  /** Draws on top of the first panel. */
  overlay: ((painter: Painter) => void) | null = null;
  #tip = h("div", { role: "tooltip", hidden: true });
  #spoken = h("div", { className: "unseen", ariaLive: "polite" });
  #shown: { view: View; figure: HTMLElement; caption: HTMLElement }[] = [];
  #tool: Tool | null = null;
  #keys = KEYBOARD_HELP;
  #isInGesture = false;
  #isDueToPlay = false;

  /** `root` is to hold all of its parts. */
  constructor(root: HTMLElement) {
    const controls = replayControls();
    for (const [name, control] of Object.entries(controls)) control.setAttribute("name", name);
    fill(this.controls, ...Object.values(controls), this.#tip, this.#spoken);
    this.controls.hidden = true;
    this.player = new Player(root, (name) => controls[name] as HTMLElement, t);
    controls.slider?.addEventListener("keydown", (event) => this.#replayKey(event));
  }

  /** Its first panel, if it shows any. */
  get view(): View | undefined {
    return this.#shown[0]?.view;
  }

  /** Each camera stays where it is, unless its board has another size. */
  show(scene: Scene): void {
    this.#keep(scene.panels.length);
    scene.panels.forEach((data, index) => {
      const { view, caption } = this.#shown[index] ?? this.#add();
      const words = scene.words.captions[index];
      const lines = [...(words?.banner ?? []), words?.caption, words?.detail];
      const [title, ...rest] = lines.flatMap((line) => (line ? t(line) : []));
      fill(caption, title && h("b", {}, title), ...rest.map((line) => h("span", {}, line)));
      view.load(new Panel(data, t), scene);
    });
    this.panels.style.setProperty("--columns", String(Math.min(scene.panels.length, 2)));
    this.legend.show(scene.words);
    this.controls.hidden = false;
    this.player.load(this.#shown.map(({ view }) => view));
    this.#isDueToPlay = this.autoplay && this.player.last > 0;
    this.#playIfDue();
    this.use(this.#tool, this.#keys);
  }

  clear(): void {
    this.#keep(0);
    this.player.load([]);
    this.legend.clear();
    this.controls.hidden = true;
  }

  /** Gives the pointer and the arrow keys on the first panel to a tool, or with null to the replay. */
  use(tool: Tool | null, keys = KEYBOARD_HELP): void {
    [this.#tool, this.#keys] = [tool, keys];
    if (!this.view) return;
    this.view.tool = tool && this.#watched(tool);
    this.view.canvas.parentElement?.setAttribute("data-keys", tool ? t(keys) : "");
    this.view.canvas.setAttribute("aria-description", tool ? t(keys) : "");
  }

  /** What the first panel calls the colour of a cell, such as `wall`, if that is on it. */
  ground([x, y]: Cell): string | undefined {
    const panel = this.view?.panel;
    if (!panel?.contains(x, y)) return undefined;
    return panel.mosaic.paints[panel.mosaic.blocks[panel.blockOf(x, y)] as number]?.name;
  }

  redraw(): void {
    this.view?.redraw();
  }

  #watched(tool: Tool): Tool {
    const then = (finish: () => void) => () => {
      finish();
      this.#isInGesture = false;
      this.#playIfDue();
    };
    return {
      ...tool,
      press: (cell, reach) => {
        const gesture = tool.press(cell, reach);
        this.#isInGesture = gesture !== null;
        if (!gesture) return null;
        const [end, cancel] = [then(() => gesture.end?.()), then(() => gesture.cancel?.())];
        return { move: (to) => gesture.move?.(to), end, cancel };
      },
    };
  }

  #playIfDue(): void {
    if (!this.#isDueToPlay || this.#isInGesture) return;
    this.#isDueToPlay = false;
    this.player.go(0);
    if (!matchMedia("(prefers-reduced-motion)").matches) this.player.toggle();
  }

  #keep(count: number): void {
    for (const { view, figure } of this.#shown.splice(count)) {
      view.close();
      figure.remove();
    }
  }

  #add() {
    const canvas = h("canvas", { tabIndex: 0, role: "application", ariaLabel: t("Board") });
    const caption = h("figcaption");
    // A replay changes it many times a second.
    const status = h("output", { ariaLive: "off" });
    const figure = h("figure", {}, caption, h("div", { className: "board" }, canvas), status);
    this.panels.append(figure);
    const view = new View(figure, { tip: this.#tip, scroller: this.panels });
    const isFirst = this.#shown.length === 0;
    if (isFirst) view.overlay = (painter) => this.overlay?.(painter);
    const toolKey = keyboardFor(view, (cell) => {
      this.#spoken.textContent = view.panel.describe(...cell, null).join(", ");
    });
    canvas.addEventListener("keydown", (event) => {
      if ((isFirst && this.onKey?.(event)) || toolKey(event)) event.preventDefault();
      else this.#replayKey(event);
    });
    canvas.addEventListener("contextmenu", (event) => view.tool && event.preventDefault());
    this.#shown.push({ view, figure, caption });
    return { view, caption };
  }

  #replayKey(event: KeyboardEvent): void {
    const action = this.player.actionFor(event);
    if (action) event.preventDefault();
    action?.();
  }
}

import { clamp } from "./panel.js";

const ZOOM_STEP = 1.6;

/** The clock that some views share, and its controls. A time of null shows the boards whole. */
export class Player {
  #time = null;
  #animation = null;
  #root;
  #control;
  #say;
  views = [];

  /** `control` finds each control by name. `root` holds them, and the keys to the layers. */
  constructor(root, control, say = (words) => words) {
    [this.#root, this.#control, this.#say] = [root, control, say];
    const clicks = {
      play: () => this.toggle(),
      back: () => this.step(-1),
      forward: () => this.step(1),
      whole: () => this.#showWhole(),
      "zoom-in": () => this.#zoom(ZOOM_STEP),
      "zoom-out": () => this.#zoom(1 / ZOOM_STEP),
      fit: () => this.#zoom(0),
    };
    for (const [name, action] of Object.entries(clicks)) {
      control(name).addEventListener("click", action);
    }
    control("slider").addEventListener("input", (event) => this.go(Number(event.target.value)));
    control("layer").addEventListener("change", () => this.#chooseLayer());
  }

  /** Takes over views that have been given their panels, and shows their opening. */
  load(views) {
    this.views = views;
    const panels = views.map((view) => view.panel);
    this.last = Math.max(0, ...panels.map((panel) => panel.frames - 1));
    const events = panels.flatMap((panel) => panel.timeline.events.map(([frame]) => frame));
    this.events = [...new Set([0, this.last, ...events])].sort((a, b) => a - b);
    this.hasWhole = panels.some((panel) => panel.hasWhole);
    this.opening = panels[0]?.timeline.opening ?? (this.hasWhole ? null : 0);
    this.fastest = Math.min(...panels.map((panel) => panel.timeline.fastest ?? Infinity));
    this.#control("whole").hidden = !this.hasWhole;
    this.#control("slider").max = this.last;
    this.#root.classList.toggle("still", this.last === 0);
    this.#offerLayers(new Set(panels.flatMap(({ layers }) => layers.map(({ name }) => name))));
    this.go(this.opening);
  }

  /** What the key of an event does, if anything. */
  actionFor({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return undefined;
    return {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(shiftKey ? -10 : -1),
      ArrowRight: () => this.step(shiftKey ? 10 : 1),
      ArrowUp: () => this.skip(-1),
      ArrowDown: () => this.skip(1),
      Home: () => this.go(0),
      End: () => this.go(this.last),
      Escape: () => (this.hasWhole ? this.#showWhole() : this.go(this.opening)),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.#zoom(0),
    }[key];
  }

  go(frame) {
    this.#pause();
    this.#show(frame === null ? null : clamp(frame, 0, this.last));
  }

  /** From the whole picture, a step forward goes to the first frame and a step back to the last. */
  step(frames) {
    if (this.#time === null) this.go(frames > 0 ? 0 : this.last);
    else this.go(Math.floor(this.#time) + frames);
  }

  skip(direction) {
    const now = this.#time === null ? -direction * Infinity : Math.floor(this.#time);
    const event =
      direction > 0 ? this.events.find((at) => at > now) : this.events.findLast((at) => at < now);
    this.go(event ?? now);
  }

  toggle() {
    if (this.#animation !== null) return this.step(0);
    if (this.#time === null || this.#time >= this.last) this.#show(0);
    this.#control("play").textContent = this.#say("Pause");
    // A long replay goes faster, to end within about twenty seconds.
    const framesPerSecond = clamp(this.last / 20, 4, this.fastest);
    let before = null;
    const advance = (now) => {
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      const time = this.#time + seconds * framesPerSecond * Number(this.#control("speed").value);
      before = now;
      if (time >= this.last) return this.go(this.last);
      this.#show(time);
      this.#animation = requestAnimationFrame(advance);
    };
    this.#animation = requestAnimationFrame(advance);
  }

  #pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = null;
    this.#control("play").textContent = this.#say("Play");
  }

  #show(time) {
    this.#time = time;
    this.#control("slider").value = Math.floor(time ?? this.last);
    this.#control("whole").disabled = time === null;
    for (const view of this.views) view.show(time);
  }

  #zoom(factor) {
    for (const view of this.views) view.zoomBy(factor);
  }

  /** The menu's first item is the plain floor. A choice lasts for as long as it is on offer. */
  #offerLayers(names) {
    const menu = this.#control("layer");
    const chosen = menu.value;
    const option = (name) => new Option(this.#say(name), name, false, name === chosen);
    menu.replaceChildren(menu.options[0], ...[...names].map(option));
    menu.hidden = names.size === 0;
    this.#chooseLayer();
  }

  #chooseLayer() {
    const { value } = this.#control("layer");
    for (const view of this.views) view.chooseLayer(value);
    for (const key of this.#root.querySelectorAll("[data-layer]")) {
      key.hidden = key.dataset.layer !== value;
    }
  }

  /** Where there are layers, they are the whole result, so one is chosen. */
  #showWhole() {
    const menu = this.#control("layer");
    if (!menu.hidden && !menu.value) menu.selectedIndex = 1;
    this.#chooseLayer();
    this.go(null);
  }
}

/** A view while it is on the screen. It joins the work to the search, and that to the board. */

import { Board } from "../board/board.js";
import type { Form } from "../search/protocol.js";
import { Searcher } from "../search/searcher.js";
import { button, fill, h } from "../ui/dom.js";
import { t } from "../ui/words.js";
import type { Files } from "../work/files.js";
import type { History } from "../work/history.js";
import { Variable } from "../work/store.js";
import { commandSection, failureMessage, headline, message } from "./answer.js";
import type { Keeper } from "./keeper.js";
import { notify } from "./notices.js";
import type { AnySolver, Desk, Outcome, Parts, View } from "./view.js";

export class Session implements Desk<AnySolver> {
  readonly element = h("main");
  readonly board = new Board(this.element);
  readonly outcome = new Variable<Outcome<AnySolver> | undefined>(undefined);
  readonly work: History<unknown>;
  readonly notify = notify;
  #life = new AbortController();
  #searcher: Searcher<unknown, unknown>;
  #parts: Parts<AnySolver>;
  #form = h("div", { className: "question" });
  #report = h("div", { className: "report", role: "status" });
  #again = button("Search again", () => this.#search());
  /** Until the next search, the report says so, and shows no answer to other work. */
  #isCancelled = false;

  constructor(
    readonly view: View<AnySolver>,
    readonly keeper: Keeper,
  ) {
    this.work = keeper.work;
    this.#searcher = new Searcher(view.name, (reply, work) => this.#show({ ...reply, work }));
    this.#parts = view.mount(this);
    this.#layOut();
    this.work.watch(() => {
      this.#search();
      this.board.redraw();
      keeper.noteChange();
    });
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  call(call: string, inputs: unknown[], work = this.work.value): Promise<never> {
    return this.#searcher.run(work, { call, inputs }) as Promise<never>;
  }

  save(forms: Form[]): Promise<Files[]> {
    // Cancelling has taken its forms from an answer to other work.
    const isEarly = this.#isCancelled && Boolean(this.outcome.value?.forms.includes("output"));
    this.#isCancelled = isEarly;
    return this.#searcher.run(this.work.value, { save: forms, isEarly }) as Promise<Files[]>;
  }

  async open(files: Files): Promise<void> {
    if (files.length > 0) await this.#parts.open(files);
  }

  async shared(): Promise<unknown> {
    return this.#parts.shared?.(this.work.value) ?? this.work.value;
  }

  close(): void {
    this.#life.abort();
    this.#searcher.close();
    this.board.clear();
    this.work.unwatchAll();
  }

  #layOut(): void {
    const { board, element } = this;
    const { form, tools, details = [] } = this.#parts;
    fill(this.#form, ...form);
    element.dataset.view = this.view.name;
    const stage = h(
      "div",
      { className: "stage" },
      tools && h("div", { className: "tools" }, ...tools),
      h("div", { className: "boards" }, board.panels, this.#progress()),
      board.controls,
    );
    const more = h("div", { className: "details" }, ...details);
    const answer = [this.#report, more, board.legend.element, commandSection(this)];
    fill(element, this.#form, stage, h("div", { className: "answer" }, ...answer));
  }

  #progress(): HTMLElement {
    const words = h("span");
    this.#searcher.busy.watch((progress) => {
      this.element.ariaBusy = String(progress !== null);
      words.textContent = t(progress || "Searching…");
    });
    const cancel = button("Cancel", () => this.#cancel());
    return h("div", { className: "progress" }, words, cancel);
  }

  #search(): void {
    this.#isCancelled = false;
    this.#searcher.ask(this.work.value);
  }

  #cancel(): void {
    const { outcome, work } = this;
    this.#searcher.cancel();
    this.#isCancelled = true;
    if (outcome.value && outcome.value.work !== work.value) {
      outcome.set({ ...outcome.value, command: undefined, forms: [] });
    }
    this.restate();
    this.#again.focus({ preventScroll: true });
  }

  #show(outcome: Outcome<AnySolver>): void {
    const { scene, failure } = outcome;
    if (scene) this.board.show(scene);
    else if (outcome.isFinal && !failure) this.board.clear();
    this.outcome.set(outcome);
    this.restate();
  }

  restate(): void {
    const outcome = this.outcome.value;
    const isStale = this.#isCancelled && outcome?.work !== this.work.value;
    const { result, work, failure, warnings = [] } = (isStale ? undefined : outcome) ?? {};
    const report = result === undefined || failure ? undefined : this.#parts.report(result, work);
    fill(
      this.#report,
      ...(report ? headline(report) : []),
      failure && failureMessage(this, failure, this.#form),
      ...warnings.map((warning) => message("", warning, this.#form)),
      this.#isCancelled && message("", "The search was cancelled.", this.#form, this.#again),
    );
  }
}

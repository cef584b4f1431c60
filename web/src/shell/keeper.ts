/**
 * A view's work, with undo, kept in storage.
 *
 * Work from a link is not stored until it is changed. What it then displaces is set aside, and so is
 * work that gives way to an example, or that was stored but could not be read.
 */

import { messageOf } from "../ui/words.js";
import { check, unpack } from "../work/format.js";
import { History } from "../work/history.js";
import { workIn } from "../work/link.js";
import { load, loadEarlier, type Stored, setAside, store } from "../work/storage.js";
import { complain } from "./notices.js";
import type { AnySolver, Example, View } from "./view.js";

/** Milliseconds of rest after which a step that may go on is stored. */
const REST = 250;

export class Keeper {
  readonly work: History<unknown>;
  /** What has been set aside, the latest first. */
  earlier: Stored[] = [];
  /** These two need no storing. */
  #stored: unknown;
  #linked: unknown;
  #example: unknown;
  /** Whether what is stored must be set aside before it is replaced. */
  #isDisplacing = false;
  #settingAside: Promise<Stored[]> | undefined;
  #timer: number | undefined;
  #hasFailed = false;

  private constructor(private readonly view: View<AnySolver>) {
    this.work = new History(view.examples[0].make(), (work) => check(view, work));
  }

  static async open(view: View<AnySolver>): Promise<Keeper> {
    const keeper = new Keeper(view);
    const stored = await keeper.#guarded(async () => {
      keeper.earlier = await loadEarlier(view.name);
      return load(view.name);
    });
    try {
      if (stored !== undefined) keeper.work.value = unpack(view, stored);
    } catch (error) {
      keeper.#isDisplacing = true;
      complain(`Your saved work is kept, but cannot be opened: ${messageOf(error)}.`);
    }
    keeper.#stored = keeper.work.value;
    return keeper;
  }

  /** A large link takes a while, in which the user may have gone on to another. */
  async follow(fragment: string, isWanted: () => boolean): Promise<void> {
    try {
      const work = await workIn(this.view, fragment);
      await this.flush();
      if (!isWanted()) return;
      [this.#linked, this.#isDisplacing] = [work, true];
      this.work.set(work);
    } catch (error) {
      complain(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }

  restore(stored: Stored): void {
    try {
      const work = unpack(this.view, stored);
      this.#isDisplacing = true;
      this.work.set(work);
    } catch (error) {
      complain(`Your saved work is kept, but cannot be opened: ${messageOf(error)}.`);
    }
  }

  /** Leafing through examples sets aside only the work that came before them. */
  showExample({ make }: Example<unknown>): void {
    const example = make(this.work.value);
    this.#isDisplacing ||= this.work.value !== this.#example;
    this.#example = example;
    this.work.set(example);
  }

  /** To be told of each change. */
  noteChange(): void {
    clearTimeout(this.#timer);
    // Setting aside has to read first, so it cannot be left to the page's last moment.
    const mayWait = this.work.isMidStep && !this.#isDisplacing;
    this.#timer = setTimeout(() => this.flush(), mayWait ? REST : 0);
  }

  async flush(): Promise<void> {
    const work = this.work.value;
    if (work === this.#stored || work === this.#linked) return;
    [this.#stored, this.#linked] = [work, undefined];
    await this.#guarded(async () => {
      if (this.#isDisplacing) await this.#setAside();
      await store(this.view.name, this.#stored);
    });
  }

  async #setAside(): Promise<void> {
    const { name } = this.view;
    this.#settingAside ??= setAside(name).finally(() => {
      this.#settingAside = undefined;
    });
    this.earlier = await this.#settingAside;
    this.#isDisplacing = false;
  }

  async #guarded<T>(use: () => Promise<T>): Promise<T | undefined> {
    try {
      const result = await use();
      this.#hasFailed = false;
      return result;
    } catch {
      if (!this.#hasFailed) {
        complain("This browser cannot keep your work, so save it or share it before you leave.");
      }
      this.#hasFailed = true;
      return undefined;
    }
  }
}

/**
 * A view's work, with undo, kept in storage.
 *
 * Work from a link is not stored until it is changed. What it then displaces is set aside, and so is
 * stored work that could not be read.
 */

import { messageOf } from "../ui/words.js";
import { check, unpack } from "../work/format.js";
import { History } from "../work/history.js";
import { workIn } from "../work/link.js";
import { load, loadEarlier, type Stored, setAside, store } from "../work/storage.js";
import { complain } from "./notices.js";
import type { AnySolver, View } from "./view.js";

/** Milliseconds of rest after which a step that may go on is stored. */
const REST = 250;

export class Keeper {
  readonly work: History<unknown>;
  /** What has been set aside, the latest first. */
  earlier: Stored[] = [];
  /** The work that needs no storing. */
  #settled: unknown;
  /** Whether what is stored must be set aside before it is replaced. */
  #isDisplacing = false;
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
    keeper.#settled = keeper.work.value;
    return keeper;
  }

  async follow(fragment: string): Promise<void> {
    try {
      const work = await workIn(this.view, fragment);
      await this.flush();
      [this.#settled, this.#isDisplacing] = [work, true];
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

  /** To be told of each change. */
  noteChange(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), this.work.isMidStep ? REST : 0);
  }

  async flush(): Promise<void> {
    const { name } = this.view;
    if (this.work.value === this.#settled) return;
    this.#settled = this.work.value;
    await this.#guarded(async () => {
      const displaced = this.#isDisplacing ? await load(name) : undefined;
      if (displaced !== undefined && this.#isDisplacing) {
        this.#isDisplacing = false;
        await setAside(name, displaced);
        this.earlier = await loadEarlier(name);
      }
      this.#isDisplacing = false;
      await store(name, this.#settled);
    });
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

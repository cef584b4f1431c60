import { type Step, Variable } from "./store.js";

const MOST_STEPS = 200;

/** A store with undo. It takes only values that `check` does not throw at. */
export class History<T> extends Variable<T> {
  #past: T[] = [];
  #future: T[] = [];
  #step: Step | undefined;

  constructor(
    value: T,
    private readonly check: (value: T) => void,
  ) {
    super(value);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Whether the last change may yet be carried on. */
  get isMidStep(): boolean {
    return this.#step !== undefined;
  }

  override set(value: T, step?: Step): void {
    if (value === this.value) return;
    this.check(value);
    if (!step || step !== this.#step) this.#past = [...this.#past, this.value].slice(-MOST_STEPS);
    [this.#step, this.#future] = [step, []];
    super.set(value);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** Takes back `step` for good, if it was the last. */
  cancel(step: Step): void {
    if (step === this.#step) this.#travel(this.#past, []);
  }

  #travel(from: T[], to: T[]): void {
    if (from.length === 0) return;
    to.push(this.value);
    this.#step = undefined;
    super.set(from.pop() as T);
  }
}

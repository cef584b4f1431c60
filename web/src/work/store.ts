/** Changes that bring the same one, such as those of a drag, are one step to undo. */
export type Step = object;

type Watcher<T> = (value: T) => void;

/** An immutable value that can be replaced and watched. */
export abstract class Store<T> {
  /** Its key, if it is a part of another. */
  name = "";

  abstract readonly value: T;
  abstract set(value: T, step?: Step): void;
  /** Calls `watcher` after any change, until that gives false. */
  protected abstract listen(watcher: () => boolean): void;

  /** Calls `watcher` now and with each new value. With an `owner`, only until that leaves the page.
   * An owner has to be put there before the present task ends. */
  watch(watcher: Watcher<T>, owner?: Element): void {
    let [last, isNew] = [this.value, true];
    queueMicrotask(() => {
      isNew = false;
    });
    this.listen(() => {
      if (owner && !isNew && !owner.isConnected) return false;
      if (!Object.is(last, this.value)) {
        last = this.value;
        watcher(last);
      }
      return true;
    });
    watcher(last);
  }

  /** Replaces some of the fields. One that becomes `undefined` is left out. */
  update(fields: Partial<T>, step?: Step): void {
    const entries = Object.entries(fields) as [keyof T, unknown][];
    if (entries.every(([key, value]) => Object.is(this.value[key], value))) return;
    const next = { ...this.value, ...fields };
    for (const [key, value] of entries) if (value === undefined) delete next[key];
    this.set(next, step);
  }

  /** One of its fields. */
  at<Key extends keyof T & string>(key: Key): Store<T[Key]> {
    const part = this.map(
      (whole) => whole[key],
      (value, step) => this.update({ [key]: value } as unknown as Partial<T>, step),
    );
    return Object.assign(part, { name: key });
  }

  /** What follows from it. That can be set only if `set` says how. */
  map<Part>(get: (whole: T) => Part, set?: (part: Part, step?: Step) => void): Store<Part> {
    return new Derived(
      () => get(this.value),
      set,
      (watcher) => this.listen(watcher),
    );
  }
}

class Derived<T> extends Store<T> {
  constructor(
    private readonly get: () => T,
    private readonly put: ((value: T, step?: Step) => void) | undefined,
    protected readonly listen: (watcher: () => boolean) => void,
  ) {
    super();
  }

  get value(): T {
    return this.get();
  }

  set(value: T, step?: Step): void {
    if (!this.put) throw new TypeError("this value follows from another");
    this.put(value, step);
  }
}

/** A store with no past, such as the tool in hand. */
export class Variable<T> extends Store<T> {
  #watchers = new Set<() => boolean>();

  constructor(public value: T) {
    super();
  }

  set(value: T, _step?: Step): void {
    this.value = value;
    for (const watcher of [...this.#watchers]) if (!watcher()) this.#watchers.delete(watcher);
  }

  protected listen(watcher: () => boolean): void {
    this.#watchers.add(watcher);
  }

  /** For when all that showed it has gone. */
  unwatchAll(): void {
    this.#watchers.clear();
  }
}

import { refuse } from "./error.js";
import { type Hooks, type Input, Instance } from "./instance.js";

/**
 * A module that starts when it is first needed. It is part of the script, so that no bundler or server
 * has to know of it, and no caller has to wait for it.
 */
export class Engine {
  #unpack: () => BufferSource;
  #module: WebAssembly.Module | undefined;
  #instance: Instance | undefined;

  constructor(unpack: () => BufferSource) {
    this.#unpack = unpack;
  }

  get instance(): Instance {
    if (!this.#instance || this.#instance.isBroken) {
      this.#module ??= new WebAssembly.Module(this.#unpack());
      this.#instance = new Instance(this.#module);
    }
    return this.#instance;
  }

  call<Outputs>(inputs: Input[], hooks?: Hooks): Outputs {
    return this.instance.call(0, inputs, hooks);
  }

  /** Takes over an object that the last command made. */
  hold(handle: number): Held {
    return new Held(this.instance, handle);
  }
}

function release([instance, handle]: [Instance, number]): void {
  if (!instance.isBroken) instance.call(handle, ["free"]);
}

const forgotten = new FinalizationRegistry(release);

/** An object in a module's memory. It is freed when asked, or some time after it is forgotten. */
export class Held {
  #instance: Instance;
  #handle: number | null;

  constructor(instance: Instance, handle: number) {
    this.#instance = instance;
    this.#handle = handle;
    forgotten.register(this, [instance, handle], this);
  }

  call<Outputs>(inputs: Input[], hooks?: Hooks): Outputs {
    return this.#instance.call(this.#handle ?? refuse("this has been freed"), inputs, hooks);
  }

  free(): void {
    if (this.#handle === null) return;
    release([this.#instance, this.#handle]);
    forgotten.unregister(this);
    this.#handle = null;
  }
}

import { refuse } from "./error.js";
import { type Hooks, type Input, Instance } from "./instance.js";

/** Bytes as text: each is the character at its place in the alphabet. Base64 would gzip a third worse. */
export type Binary = readonly [alphabet: string, text: string];

/**
 * A module that starts when it is first needed. It is part of the script, so that no bundler or server
 * has to know of it, and no caller has to wait for it.
 */
export class Engine {
  #binary: Binary;
  #module: WebAssembly.Module | undefined;
  #instance: Instance | undefined;

  constructor(binary: Binary) {
    this.#binary = binary;
  }

  get instance(): Instance {
    if (!this.#instance || this.#instance.isBroken) {
      this.#module ??= new WebAssembly.Module(bytesIn(this.#binary));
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

function bytesIn([alphabet, text]: Binary): Uint8Array<ArrayBuffer> {
  const [byteOf, bytes] = [new Uint8Array(0x200), new Uint8Array(text.length)];
  for (let byte = 0; byte < 256; byte++) byteOf[alphabet.charCodeAt(byte)] = byte;
  for (let index = 0; index < text.length; index++)
    bytes[index] = byteOf[text.charCodeAt(index)] as number;
  return bytes;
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

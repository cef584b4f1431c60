/** The module that has everything, and what its commands share. */

import { describe, optionsJson } from "./arguments.js";
import { binary } from "./binaries/full.js";
import { Engine, type Held } from "./engine.js";
import { refuse } from "./error.js";
import { type Files, readerOf } from "./files.js";
import { Grid, makeGridsIn } from "./grid.js";
import type { Hooks, Input } from "./instance.js";
import type { Callbacks } from "./options.js";
import { Picture } from "./picture.js";

export const full = new Engine(() => {
  const [alphabet, text] = binary;
  const [byteOf, bytes] = [new Uint8Array(0x200), new Uint8Array(text.length)];
  for (let byte = 0; byte < 256; byte++) byteOf[alphabet.charCodeAt(byte)] = byte;
  for (let index = 0; index < text.length; index++) {
    bytes[index] = byteOf[text.charCodeAt(index)] as number;
  }
  return bytes;
});

/**
 * Keeps the full module in a bundle that has no other use for it. Grids that are made once it is
 * loaded have kernels for every rule, where the module for routing has only those for the common ones.
 */
export function useFullModule(): void {
  makeGridsIn(full);
}

useFullModule();

export interface FileOptions extends Callbacks {
  /** Supplies every file that is named, by an option, by `{ file }` or by another file. */
  files?: Files;
}

export function hooksOf(options: FileOptions): Hooks {
  return { ...options, read: options.files && readerOf(options.files) };
}

export function heldOf(grid: Grid): Held {
  return grid instanceof Grid ? grid.heldBy(full) : refuse(`the grid is ${describe(grid)}`);
}

/** A command whose first input is its options, and whose first output is its answer. */
export class Command<Result> {
  #name: string;
  #call: <Outputs>(name: string) => Outputs;

  /** `callbacks` are the options of its own that stay on this side. */
  constructor(
    on: Engine | Held,
    name: string,
    options: FileOptions,
    inputs: Input[],
    callbacks: string[] = [],
  ) {
    this.#name = name;
    const json = optionsJson(options, { own: ["files", ...callbacks] });
    this.#call = (name) => on.call([name, json, ...inputs], hooksOf(options));
  }

  answer(): Result {
    return this.#call<[Result]>(this.#name)[0];
  }

  draw(): Picture<Result> {
    const [result, handle] = this.#call<[Result, number]>(`draw_${this.#name}`);
    return new Picture(result, full.hold(handle));
  }
}

import type { Held } from "./engine.js";

/** A result, drawn with a legend and coordinates. How it looks may change between releases. */
export class Picture<Result> {
  /** The answer that is shown, as the function without `draw` gives it. */
  readonly result: Result;
  /** @internal */
  readonly held: Held;

  /** @internal */
  constructor(result: Result, held: Held) {
    this.result = result;
    this.held = held;
  }

  svg(): string {
    return this.held.call<[string]>(["svg"])[0];
  }

  png(): Uint8Array<ArrayBuffer> {
    return this.held.call<[Uint8Array<ArrayBuffer>]>(["png"])[0];
  }

  /** A page that replays the result. It needs no other file and no network. */
  html(): string {
    return this.held.call<[string]>(["html"])[0];
  }

  /** Gives back its memory now. Otherwise that happens some time after it is forgotten. */
  free(): void {
    this.held.free();
  }
}

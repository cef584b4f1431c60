/** The boundary with WebAssembly. `src/host.rs` of the crate is its other side. */

import { type ErrorKind, GridwrightError, refuse } from "./error.js";

export type Input = string | ArrayBufferView;

/** What the module may ask of its caller during a command. */
export interface Hooks {
  shouldStop?: (() => boolean) | undefined;
  onWarning?: ((message: string) => void) | undefined;
  onProgress?: ((progress: never) => void) | undefined;
  read?: ((path: string) => Input) | undefined;
}

/** The kinds of output are numbered in this order, and then as below. */
const ARRAYS = [Uint8Array, Int8Array, Uint16Array, Int32Array, Float64Array] as const;
const [TEXT, JSON_TEXT, WARNING, FAILURE, PROGRESS, FILE_WANTED] = [5, 6, 7, 8, 9, 10];

/** The state of one command. */
interface Run {
  inputs: Uint8Array[];
  hooks: Hooks;
  outputs: unknown[];
  warnings: string[];
  failure?: [ErrorKind, string];
  /** What a hook threw. It must not unwind through the module. */
  thrown?: { error: unknown };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const warned = new Set<string>();

/** One running module, with its memory. */
export class Instance {
  #memory: WebAssembly.Memory;
  #call: (handle: number) => void;
  #run: Run | null = null;
  #isBroken = false;

  constructor(module: WebAssembly.Module) {
    const host = {
      input_size: () => this.#run?.inputs[0]?.length,
      take_input: (to: number) =>
        new Uint8Array(this.#memory.buffer).set(this.#run?.inputs.shift() ?? [], to >>> 0),
      give_output: (kind: number, from: number, count: number) =>
        this.#run && this.#receive(this.#run, kind, from >>> 0, count >>> 0),
      should_stop: () => this.#run && shouldStop(this.#run),
      now: () => performance.now(),
    };
    const { exports } = new WebAssembly.Instance(module, { host });
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#call = exports.gridwright_call as (handle: number) => void;
  }

  /** Whether a command was cut short, which may have left any object half changed. */
  get isBroken(): boolean {
    return this.#isBroken;
  }

  call<Outputs>(handle: number, inputs: Input[], hooks: Hooks = {}): Outputs {
    if (this.#run) refuse("gridwright cannot be called from one of its own callbacks");
    if (this.#isBroken) {
      throw new GridwrightError("internal", "this was lost in an earlier failure; make it again");
    }
    const run: Run = { inputs: inputs.map(bytesOf), hooks, outputs: [], warnings: [] };
    this.#run = run;
    try {
      this.#call(handle);
    } catch (cause) {
      this.#isBroken = true;
      const reason = run.failure?.[1] ?? `it may have run out of memory (${cause})`;
      throw new GridwrightError("internal", `gridwright failed: ${reason}`, { cause });
    } finally {
      this.#run = null;
    }
    if (run.thrown) throw run.thrown.error;
    if (run.failure) throw new GridwrightError(...run.failure);
    for (const warning of run.warnings) (hooks.onWarning ?? warnOnce)(warning);
    return run.outputs as Outputs;
  }

  #receive(run: Run, kind: number, from: number, count: number): void {
    const buffer = this.#memory.buffer as ArrayBuffer;
    const array = ARRAYS[kind];
    if (array) {
      run.outputs.push(new array(buffer, from, count).slice());
      return;
    }
    const text = decoder.decode(new Uint8Array(buffer, from, count));
    if (kind === TEXT) run.outputs.push(text);
    else if (kind === JSON_TEXT) run.outputs.push(JSON.parse(text));
    else if (kind === WARNING) run.warnings.push(text);
    else if (kind === FAILURE) run.failure = JSON.parse(text);
    else if (kind === PROGRESS)
      guarded(run, () => run.hooks.onProgress?.(JSON.parse(text) as never));
    else if (kind === FILE_WANTED) run.inputs.unshift(...fetched(run.hooks, text).map(bytesOf));
  }
}

function guarded<T>(run: Run, hook: () => T): T | undefined {
  try {
    return run.thrown ? undefined : hook();
  } catch (error) {
    run.thrown = { error };
    return undefined;
  }
}

function shouldStop(run: Run): boolean {
  const isAsked = run.hooks.shouldStop && guarded(run, run.hooks.shouldStop);
  return Boolean(isAsked || run.thrown);
}

/** Why a file cannot be read, if so, and its bytes. */
function fetched({ read }: Hooks, path: string): Input[] {
  try {
    return read ? ["", read(path)] : ["give it in `files`", ""];
  } catch (error) {
    return [(error instanceof Error && error.message) || String(error), ""];
  }
}

function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`gridwright: ${message}`);
  warned.add(message);
}

/** A game asks with the same few words again and again, and encoding them takes as long as a route. */
const encoded = new Map<string, Uint8Array>();

function bytesOf(input: Input): Uint8Array {
  if (typeof input !== "string") {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  let bytes = encoded.get(input);
  if (!bytes) {
    bytes = encoder.encode(input);
    if (encoded.size > 64) encoded.clear();
    if (bytes.length < 256) encoded.set(input, bytes);
  }
  return bytes;
}

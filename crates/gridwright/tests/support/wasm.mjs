// Builds tests for wasm32-unknown-unknown, and runs those whose names match the pattern FILTER:
//
//     node wasm.mjs FILTER [CARGO'S OPTIONS]
//
// Rust's harness has no arguments and no output there, and the first panic ends it. So this finds
// the tests by name in the module's table of functions, and gives each an instance of its own.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** `#[test]` wraps its function in a closure, which only this mangling names. */
const RUSTC_OPTIONS = ["-Csymbol-mangling-version=v0", "-Cstrip=none", "-Clink-arg=--export-table"];
const TEST = /^_RNvYNC(?:N[tv])+Cs[^_]*_(\w+)0INt\w+6FnOnceuE9call_once/;
const FUNCTION_NAMES = 1;

const decode = (bytes) => new TextDecoder().decode(bytes);

function build(options) {
  const target = ["--target=wasm32-unknown-unknown", "--message-format=json-render-diagnostics"];
  const command = ["rustc", ...target, ...options, "--", ...RUSTC_OPTIONS];
  const log = decode(execFileSync("cargo", command, { stdio: ["ignore", "pipe", "inherit"] }));
  const messages = log.trim().split("\n").map((line) => JSON.parse(line));
  return new WebAssembly.Module(readFileSync(messages.findLast((it) => it.executable).executable));
}

/** By the function's index, from the module's name section. */
function functionNames(module) {
  const bytes = new Uint8Array(WebAssembly.Module.customSections(module, "name")[0]);
  let at = 0;
  const number = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * number());
  const sized = () => {
    const length = number();
    at += length;
    return bytes.subarray(at - length, at);
  };
  while (number() !== FUNCTION_NAMES) sized();
  const [, count] = [number(), number()];
  return new Map(Array.from({ length: count }, () => [number(), decode(sized())]));
}

/** A new instance's exports, and what it has told of itself. */
function instantiate(module) {
  const notes = {};
  const runner = {
    note_seed(seed) {
      notes.seed = seed;
    },
    note_panic(message, length) {
      notes.panic = decode(new Uint8Array(exports.memory.buffer, message >>> 0, length));
    },
  };
  const { exports } = new WebAssembly.Instance(module, { runner });
  return { exports, notes };
}

/** A mangled path has the length of each part before it. */
function parts(path) {
  const [, length, rest] = path.match(/^(\d+)_?(.*)/) ?? [];
  return length ? [rest.slice(0, length), ...parts(rest.slice(length))] : [];
}

/** Each has its name, less the crate's, and its place in the table. */
function findTests(module) {
  const names = functionNames(module);
  const table = instantiate(module).exports.__indirect_function_table;
  return Array.from({ length: table.length }).flatMap((_, place) => {
    // JavaScript names a module's function by its index.
    const path = names.get(Number(table.get(place)?.name))?.match(TEST)?.[1];
    return path ? { name: parts(path).slice(1).join("::"), place } : [];
  });
}

function passes(module, { name, place }) {
  const { exports, notes } = instantiate(module);
  try {
    exports.run_test(place);
    console.log(`test ${name} ... ok`);
    return true;
  } catch (trap) {
    const seed = notes.seed === undefined ? "" : ` with seed ${notes.seed}`;
    console.log(`test ${name} ... FAILED${seed}\n${notes.panic ?? trap.stack}`);
    return false;
  }
}

const [filter, ...options] = process.argv.slice(2);
const module = build(options);
const tests = findTests(module).filter(({ name }) => name.match(filter));
const failed = tests.filter((test) => !passes(module, test)).length;
console.log(`${tests.length - failed} passed; ${failed} failed`);
process.exitCode = tests.length > 0 && failed === 0 ? 0 : 1;

// Writes a module of WebAssembly as one of the scripts that `src/binaries` declares.
//
//   node embed.js MODULE.wasm SCRIPT.js [--packed]

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Characters that no tool escapes or changes, shortest first. */
function plainCharacters() {
  const all = Array.from({ length: 0x200 }, (_, code) => String.fromCharCode(code));
  return all.filter((character) => /^(?!["'`\\$<])[ -~\p{Letter}]$/u.test(character));
}

/**
 * A character for each byte. Base64 would gzip a third worse.
 * @param {Uint8Array} bytes
 */
function spelled(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const characters = plainCharacters();
  const alphabet = Array.from(counts, (_, byte) => characters[commonestFirst.indexOf(byte)]);
  const text = Array.from(bytes, (byte) => alphabet[byte]).join("");
  return `export const binary = ${JSON.stringify([alphabet.join(""), text])};\n`;
}

/**
 * LZMA is a fifth smaller than gzip, but too slow to unpack for the full module.
 * @param {Uint8Array} bytes
 * @param {string} script
 */
async function packed(bytes, script) {
  const [{ compress }, { bundle }] = await Promise.all([import("lzma1"), import("./bundle.js")]);
  const text = Buffer.from(compress(bytes, 9)).toString("base64");
  const inLibrary = (/** @type {string} */ path) =>
    fileURLToPath(new URL(path, import.meta.resolve("lzma1")));
  // Its own `decompress` would bring the encoder along.
  writeFileSync(
    script,
    `import { Decoder } from ${JSON.stringify(inLibrary("decoder.js"))};
    import { InputBuffer, OutputBuffer } from ${JSON.stringify(inLibrary("streams.js"))};
    export function unpack() {
      const output = new OutputBuffer(${bytes.length});
      const input = Uint8Array.from(atob("${text}"), (it) => it.charCodeAt(0));
      new Decoder().decompress(new InputBuffer(input), output);
      return output.toArray();
    }`,
  );
  const licence = readFileSync(inLibrary("../LICENSE"), "utf8");
  return `/*! This includes lzma1.\n\n${licence}*/\n${await bundle(script, "es")}`;
}

const [module, script, flag] = process.argv.slice(2);
const bytes = readFileSync(module);
writeFileSync(script, flag === "--packed" ? await packed(bytes, script) : spelled(bytes));

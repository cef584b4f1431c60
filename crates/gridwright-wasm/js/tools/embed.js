// Writes a module of WebAssembly as a script: node embed.js MODULE.wasm SCRIPT.js

import { readFileSync, writeFileSync } from "node:fs";

/** Characters that no tool escapes or changes, shortest first. */
function plainCharacters() {
  const all = Array.from({ length: 0x200 }, (_, code) => String.fromCharCode(code));
  return all.filter((character) => /^(?!["'`\\$<])[ -~\p{Letter}]$/u.test(character));
}

/** @param {Uint8Array} bytes */
function asText(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const characters = plainCharacters();
  const alphabet = Array.from(counts, (_, byte) => characters[commonestFirst.indexOf(byte)]);
  return [alphabet.join(""), Array.from(bytes, (byte) => alphabet[byte]).join("")];
}

const [module, script] = process.argv.slice(2);
writeFileSync(script, `export const binary = ${JSON.stringify(asText(readFileSync(module)))};\n`);

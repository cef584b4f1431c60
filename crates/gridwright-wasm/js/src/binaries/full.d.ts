import type { Binary } from "../engine.js";

/** `tools/embed.js` writes the script that has it. */
export declare const binary: Binary;

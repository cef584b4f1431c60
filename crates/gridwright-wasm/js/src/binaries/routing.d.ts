/** The module for routing alone. `tools/embed.js` writes the script that has it. */
export declare function unpack(): Uint8Array<ArrayBuffer>;

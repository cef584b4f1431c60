/**
 * The full module. Each byte is the character at its place in the alphabet. `tools/embed.js` writes the
 * script that has it.
 */
export declare const binary: readonly [alphabet: string, text: string];

import { full } from "#package/full.js";

/** The text of a file as the library reads it, so that an error's line is the one on the screen. */
export function decode(_: unknown, content: Uint8Array | string): string {
  return full.call<[string]>(["decode", content])[0];
}

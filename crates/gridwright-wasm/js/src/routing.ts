/** Routing alone, for a page that loads modules without a bundler. */

export { type ErrorKind, GridwrightError } from "./error.js";
export { Grid } from "./grid.js";
export type * from "./options.js";
export type { FieldEnds } from "./questions.js";
export type * from "./results.js";

/** The whole package. A bundler leaves out the full module if only {@link Grid} is used. */

export type { Data, Files, Source } from "./files.js";
export * from "./fleets.js";
export { type FileOptions, useFullModule } from "./full.js";
export * from "./levels.js";
export * from "./maps.js";
export type { Picture } from "./picture.js";
export * from "./problems.js";
export * from "./routing.js";

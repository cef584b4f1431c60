import { build } from "vite";

/**
 * One minified script with all that `entry` imports.
 * @param {string} entry
 * @param {"es" | "iife"} format
 */
export async function bundle(entry, format) {
  const lib = { entry, name: "gridwright", formats: [format] };
  const rolldownOptions = { output: { minify: true, comments: { legal: true } } };
  const built = await build({
    configFile: false,
    logLevel: "warn",
    build: { lib, rolldownOptions, write: false },
  });
  return /** @type {import("vite").Rolldown.RolldownOutput[]} */ (built)[0].output[0].code;
}

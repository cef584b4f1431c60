import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export default defineConfig({
  base: "./",
  // As the `paths` of tsconfig.json.
  resolve: {
    alias: {
      "#package": inRepository("crates/gridwright-wasm/js/dist"),
      "#page": inRepository("crates/gridwright/src/render/forms/page"),
      "#examples": inRepository("examples"),
    },
  },
  build: { modulePreload: false, reportCompressedSize: false, chunkSizeWarningLimit: Infinity },
  worker: { format: "es" },
  plugins: [
    {
      name: "let the development server reload the page",
      apply: "serve",
      transformIndexHtml: (html) => html.replace("default-src 'none'", "default-src 'self'"),
    },
  ],
});

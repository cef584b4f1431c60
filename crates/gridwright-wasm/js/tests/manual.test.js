// Runs the JavaScript that the docs show. A statement that is followed by `// value` has that value.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY } from "./support.js";

for (const page of ["docs/javascript.md", "crates/gridwright-wasm/js/README.md"]) {
  test(`the examples of ${page} hold`, () => {
    const blocks = [
      ...readFileSync(join(REPOSITORY, page), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ];
    assert(blocks.length > 0);
    for (const [, code] of blocks) {
      const checked = code.replace(/^(?!const )(.+); \/\/ (.+)$/gm, "assert.deepEqual($1, $2);");
      assert.notEqual(checked, code);
      const input = `import assert from "node:assert/strict";\n${checked}`;
      execFileSync(process.execPath, ["--input-type=module"], { input, cwd: REPOSITORY });
    }
  });
}

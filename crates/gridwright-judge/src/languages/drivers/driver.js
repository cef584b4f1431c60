// Runs the solution in the file that the first argument names. A line added to that file hands its
// function over as `gridwrightSolution`.
//
// With no other argument it runs once on standard input. With a file's name, each byte of standard
// input runs a new copy of the module on that file, and each output is followed by a zero byte.
const { readFileSync } = require("fs");

const [copy, inputFile] = process.argv.slice(2);

async function answer(input) {
  const board = JSON.parse(readFileSync(input, "utf8"));
  if (copy.endsWith(".mjs")) {
    await import(`./${copy}?${process.hrtime.bigint()}`);
  } else {
    delete require.cache[require.resolve(`./${copy}`)];
    require(`./${copy}`);
  }
  return `\x1ereturned:${await globalThis.gridwrightSolution(board)}\n`;
}

if (inputFile) {
  process.stdin.on("data", async () => process.stdout.write(`${await answer(inputFile)}\0`));
} else {
  answer(0).then((line) => process.stdout.write(line));
}

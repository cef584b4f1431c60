// Seeded inputs of the four problems, sound and damaged. `random(n)` gives a whole number below n.

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const pick = (random, items) => items[random(items.length)];

function shuffled(random, items) {
  const left = [...items];
  return items.map(() => left.splice(random(left.length), 1)[0]);
}

function walls(random, width, height) {
  const share = random(5);
  return times(height, () => times(width, () => Number(random(10) < share)));
}

export const SOUND = {
  sharks(random) {
    const side = 2 + random(6);
    const count = 2 + random(side * side - 1);
    const numbers = times(side * side, (index) => (index < count ? index + 1 : 0));
    const cells = shuffled(random, numbers);
    const rows = [
      [side, count, pick(random, [1, 2, 3, 5, 1000])],
      ...times(side, () => cells.splice(0, side)),
      times(count, () => 1 + random(4)),
      ...times(4 * count, () => shuffled(random, [1, 2, 3, 4])),
    ];
    return rows.map((row) => row.join(" ")).join("\n");
  },
  racetrack(random) {
    const side = 1 + random(8);
    const board = walls(random, side, side + Number(random(8) === 0));
    const gap = pick(random, [" ", ",", ";", "\t", ""]);
    if (random(2)) return JSON.stringify(board).replaceAll("],", "],\n");
    return board.map((row) => row.join(gap)).join("\n");
  },
  keys(random) {
    const building = () => {
      const [height, width] = [1 + random(8), 1 + random(10)];
      const row = () => times(width, () => pick(random, "....***$$abcdABCDE")).join("");
      return [`${height} ${width}`, ...times(height, row), pick(random, ["0", "0", "a", "bcb"])];
    };
    const count = pick(random, [1, 1, 2, 3]);
    return [count, ...times(count, building).flat()].join("\n");
  },
  monkey(random) {
    const [width, height] = [1 + random(8), 1 + random(8)];
    const rows = [[random(4)], [width, height], ...walls(random, width, height)];
    return rows.map((row) => row.join(" ")).join("\n");
  },
};

/** Its only letters are single, so any English word in a message is the library's. */
const JUNK = [
  ..."0 1 2 3 5 31 101 300 1001 9999999999 99999999999999999999999 -1 0.5 1,000".split(" "),
  ...'x Q 가 ? , ; " [ ] ( { ... [] [[ #'.split(" "),
  ...["", " ", "\n", "\t"],
];

/** With one slip. Half of them are near the start, where the sizes are. */
export function damaged(random, text) {
  const tokens = text.match(/\d+|./gs) ?? [];
  const lines = text.split("\n");
  const [at, line] = [random(random(2) ? 6 : tokens.length), random(lines.length)];
  const junk = pick(random, JUNK);
  return pick(random, [
    () => tokens.toSpliced(at, 1, junk).join(""),
    () => tokens.toSpliced(at, 1, junk).join(""),
    () => tokens.toSpliced(at, 0, junk).join(""),
    () => tokens.slice(0, at).join(""),
    () => lines.toSpliced(line, 1).join("\n"),
    () => lines.toSpliced(line, 0, lines[line]).join("\n"),
    () => `${text}\n${junk}`,
  ])();
}

const crowd = (side) => [
  `${side} ${side * side} 1`,
  ...times(side, (y) => times(side, (x) => y * side + x + 1).join(" ")),
  "1 ".repeat(side * side),
  ...times(side * side, (index) => `${index % 2 ? "1 2 3 4" : "4 3 2 1"}\n`.repeat(4)),
];

/** What chance would not come upon. */
export const RARE = {
  sharks: [
    crowd(7).join("\n"),
    "2 2 0",
    Buffer.from([0xff, 0xfe, 0, 0]),
    Buffer.from([0xff, 0xff]),
  ],
  racetrack: [
    ...["[0,0,0]", "[[[0]]]", "[[0],[]]", "# 0", "0,0;0,0", "0,5;0\n0.5;0", "0;1,000\n0;0"],
    ...['"0,0",0', "0 0\n0,0", "[0,0]\n?", "f([[0]]", "x = ()", Buffer.from([0xff, 0xfe, 0x30])],
  ],
  keys: [
    `1\n3 21\n${"*".repeat(21)}\n.aAbBcCdDeEfFgGhHiI$*\n${"*".repeat(21)}\n0`,
    `1\n150 150\n${`${"$".repeat(150)}\n`.repeat(150)}0`,
  ],
  monkey: [],
};

import type { Cell } from "../board/cells.js";
import type { Child } from "../ui/dom.js";
import {
  type Choices,
  checkField,
  fold,
  type Notation,
  numberField,
  section,
  segments,
  selectField,
  textField,
  typedField,
  when,
} from "../ui/fields.js";
import type { Store } from "../work/store.js";
import { type Ends, HEADINGS, type Movement, type Work } from "./work.js";

const CELLS: Notation<readonly Cell[]> = {
  read: (text) =>
    text.split(/(?<!,\s*)[\s;]+(?!\s*,)/).map((cell) => {
      const [, x, y] = /^(\d{1,6})\s*,\s*(\d{1,6})$/.exec(cell) ?? [];
      if (!x) throw new Error("Write a cell as column,row, such as 3,12.");
      return [Number(x), Number(y)];
    }),
  write: (cells) => cells.join(" "),
};

const HALF_TURN: Notation<number | "never"> = {
  read(text) {
    if (text.toLowerCase() === "never") return "never";
    if (Number(text) >= 0 && Number(text) < Infinity) return Number(text);
    throw new Error("Give a cost, or write never.");
  },
  write: String,
};

const ANY_HEADING: Choices<Movement["facing"]> = [
  [undefined, "Any way"],
  ...HEADINGS.map((heading) => [heading, heading] as const),
];

export function questionSection(work: Store<Work>): HTMLElement {
  const movement = work.at("movement");
  return section(
    "Find",
    segments("Find", work.at("show"), [
      ["route", "Route"],
      ["field", "Field"],
      ["reach", "Reach"],
    ]),
    numberField("Cost of a turn", movement.at("turn"), {
      placeholder: "0",
      hint: "For a quarter turn. A step costs 1.",
    }),
    checkField("Diagonal moves", movement.at("diagonal")),
    when(
      work.map(({ show }) => show === "route"),
      checkField("Smooth the route", work.at("route").at("smooth")),
      checkField("Show all cheapest routes", work.at("route").at("allBest")),
    ),
    when(
      work.map(({ show }) => show !== "route"),
      numberField("Up to a cost of", work.at("field").at("maxCost"), { placeholder: "any" }),
    ),
  );
}

export function ruleFolds(work: Store<Work>, ends: Store<Ends | undefined>): Child[] {
  const [movement, route] = [work.at("movement"), work.at("route")];
  type Name = keyof Movement | keyof Work["route"];
  const inUse = (...names: Name[]) =>
    work.map((it) => names.filter((name) => name in it.movement || name in it.route).length);
  const cells = (label: string, kind: keyof Ends, placeholder = "") => {
    const store = ends.map<readonly Cell[] | undefined>(
      (it) => (kind === "from" ? it && [it.from] : it?.[kind]),
      (cells = [], step) => {
        if (kind === "from" && cells.length !== 1) throw new Error("Give one cell.");
        if (kind === "to" && cells.length === 0) throw new Error("Give a cell, or several.");
        if (ends.value)
          ends.set({ ...ends.value, [kind]: kind === "from" ? cells[0] : cells }, step);
      },
    );
    return typedField(label, store, CELLS, { placeholder });
  };
  const whole = (placeholder: string, min = 0) => ({ placeholder, min, max: 1e9, isWhole: true });
  return [
    fold(
      "Ends and stops",
      inUse("facing", "arrive", "anyOrder", "within", "near", "openEnds"),
      cells("Start", "from"),
      selectField("Start facing", movement.at("facing"), ANY_HEADING),
      cells("Goals", "to"),
      selectField("Arrive facing", movement.at("arrive"), ANY_HEADING),
      when(
        work.map(({ show }) => show === "route"),
        cells("Stops", "via", "none"),
        checkField("Stops in the best order", route.at("anyOrder")),
        numberField("End within", route.at("within"), { placeholder: "0" }),
        checkField("With no route, get near", route.at("near")),
        checkField("Ends may be on walls", route.at("openEnds")),
      ),
    ),
    fold(
      "Moves and turns",
      inUse("step", "reverse", "backing", "fewestTurns", "corners", "diagonalCost", "actions"),
      numberField("Cost of a step", movement.at("step"), { placeholder: "1" }),
      typedField("Cost of a half turn", movement.at("reverse"), HALF_TURN, {
        placeholder: "two turns",
        hint: "A cost, or never.",
      }),
      numberField("Backing costs ×", movement.at("backing"), { placeholder: "never" }),
      when(
        movement.at("diagonal"),
        numberField("A diagonal costs ×", movement.at("diagonalCost"), { placeholder: "√2" }),
        selectField("Cut corners", movement.at("corners"), [
          [undefined, "Never"],
          [1, "Of one wall"],
          [2, "Between two"],
        ]),
      ),
      checkField("Fewest turns among equals", movement.at("fewestTurns")),
      checkField("List a robot's actions", route.at("actions")),
    ),
    fold(
      "Body",
      inUse("size", "footprint"),
      numberField("A square of side", movement.at("size"), whole("1", 1)),
      textField("Footprint", movement.at("footprint"), {
        placeholder: "R or [[x,y],…]",
        hint: "A radius, or a polygon with x forward. In cells, or in metres on a ROS map.",
      }),
    ),
    fold(
      "Runs, jumps and breaks",
      inUse("minRun", "maxRun", "jumps", "breaks"),
      numberField("Shortest run", movement.at("minRun"), whole("1")),
      numberField("Longest run", movement.at("maxRun"), whole("any")),
      numberField("Knight jumps", movement.at("jumps"), whole("0")),
      numberField("Walls to break", movement.at("breaks"), whole("0")),
    ),
  ];
}

import type { Desk } from "../shell/view.js";
import { button, type Child, h } from "../ui/dom.js";
import { actions, checkField, each, numberField, section, segments, when } from "../ui/fields.js";
import { counted } from "../ui/words.js";
import { Variable } from "../work/store.js";
import type { fleets as solver } from "./solver.js";
import { DEFAULT_TICK_MS, DEFAULT_TICKS, MOST_ROBOTS } from "./work.js";

const SCATTERED = 50;

export function fleetSections(desk: Desk<typeof solver>): Child[] {
  const { work } = desk;
  const whole = (placeholder: string | number, min: number, max: number) => ({
    placeholder: String(placeholder),
    min,
    max,
    isWhole: true,
  });
  const wanted = new Variable<number | undefined>(SCATTERED);
  const scatter = async () => {
    const seed = Math.floor(Math.random() * 2 ** 31);
    const robots = await desk.call("scatter", [wanted.value ?? SCATTERED, seed]);
    work.update({ robots, count: undefined });
  };
  const tasks = each(work.at("tasks"), (tasks) => [
    h(
      "p",
      {},
      tasks ? `${counted(tasks.length, "task")} from a file.` : "Tasks are drawn at random.",
    ),
    tasks && actions(button("Draw them at random", () => work.update({ tasks: undefined }))),
  ]);
  return [
    section(
      "Plan",
      segments("Plan", work.at("mode"), [
        ["plan", "A goal each"],
        ["tasks", "Endless tasks"],
      ]),
      checkField("Robots have to turn", work.at("rotate"), {
        hint: "They move only forward, and a quarter turn takes a tick.",
      }),
      when(
        work.map(({ mode }) => mode === "plan"),
        numberField("Improve for, s", work.at("seconds"), { placeholder: "first plan", max: 3600 }),
      ),
      when(
        work.map(({ mode }) => mode === "tasks"),
        numberField("Ticks", work.at("ticks"), whole(DEFAULT_TICKS, 1, 20_000)),
        numberField("Time for a tick, ms", work.at("tickMs"), {
          placeholder: `${DEFAULT_TICK_MS}`,
        }),
      ),
      numberField("Seed", work.at("seed"), whole(0, 0, 2 ** 31)),
      when(
        work.map(({ mode }) => mode === "tasks"),
        tasks,
      ),
    ),
    section(
      "Robots",
      each(
        work.map(({ robots }) => robots.length),
        (all) => [h("p", {}, `${counted(all, "robot")}. Drop a .scen or a CSV file for others.`)],
      ),
      numberField("Only the first", work.at("count"), whole("all", 1, MOST_ROBOTS)),
      numberField("Robots to scatter", wanted, whole(SCATTERED, 1, MOST_ROBOTS)),
      actions(
        button("Scatter", scatter),
        button("Remove all", () => work.update({ robots: [], count: undefined })),
      ),
    ),
  ];
}

import type { Cell } from "../board/cells.js";
import { palette } from "../board/palette.js";
import { brushes, paintAhead } from "../maps/brushes.js";
import { mapSection, readingFold } from "../maps/form.js";
import { areAdditions, newMap, withAdditions } from "../maps/opening.js";
import { clearOtherMaps } from "../maps/showing.js";
import { nearestOpen } from "../maps/snapping.js";
import type { MapWork } from "../maps/work.js";
import type { Desk, Parts, Report, View } from "../shell/view.js";
import { checkField } from "../ui/fields.js";
import { duration, figure } from "../ui/words.js";
import { type Step, Variable } from "../work/store.js";
import { endTools, pinEnds } from "./ends.js";
import { examples, workOn } from "./examples.js";
import { questionSection, ruleFolds } from "./form.js";
import type { Result, routes as solver } from "./solver.js";
import { type Ends, shape, type Work } from "./work.js";

export const routes: View<typeof solver> = {
  name: "routes",
  title: "Routes",
  shape,
  examples,
  mount,
};

function mount(desk: Desk<typeof solver>): Parts<typeof solver> {
  const { work, outcome, board } = desk;
  // Those of the work, or else those that the solver has chosen.
  const known = new Variable<Ends | undefined>(undefined);
  const follow = () => {
    const { work: answered, result } = outcome.value ?? {};
    const isOfIt = answered?.map.files === work.value.map.files;
    known.set(work.value.ends ?? (isOfIt ? result?.ends : undefined));
  };
  work.watch(follow);
  outcome.watch(follow);
  const ends = known.map(
    (it) => it,
    (ends, step) => work.update({ ends }, step),
  );
  // Chosen ends must not move as the map is painted.
  const painted = work.map(
    (it) => it.map,
    (map, step) => work.update({ map, ends: ends.value }, step),
  );
  const replace = (map: MapWork) => {
    const { turn, diagonal } = work.value.movement;
    const movement = { ...(turn && { turn }), ...(diagonal && { diagonal }) };
    work.set(workOn(map, { show: work.value.show, movement }));
  };

  clearOtherMaps(board, outcome);
  board.overlay = (painter) => {
    const shown = outcome.value;
    paintAhead(painter, shown?.work.map, work.value.map);
    if (!shown?.result || shown.work.map.files !== work.value.map.files) return;
    pinEnds(painter, shown.result.found && shown.result.ends, ends.value, work.value.show);
  };
  const cancel = (step: Step) => work.cancel(step);
  const snap = (cell: Cell) => {
    const { near, within, openEnds } = work.value.route;
    const mayBeWall = work.value.show === "route" && (near || within || openEnds);
    return mayBeWall ? cell : nearestOpen(board, cell);
  };
  const { move, stop, goal } = endTools(ends, work.at("show"), snap, cancel);
  const { wall, erase, weight, arrow } = brushes(painted, cancel);
  const map = work.at("map");
  const size = outcome.map((it) => it?.result?.size ?? "");

  return {
    tools: palette(board, [move, wall, erase, weight, arrow, stop, goal]),
    form: [
      questionSection(work),
      mapSection(map, size, replace),
      ...ruleFolds(work, ends),
      readingFold(
        map,
        replace,
        () => desk.call("draftRules", []),
        checkField("Answer in metres", map.at("reading").at("metres")),
      ),
    ],
    report,
    async shared(work) {
      return work.map.files.length > 1
        ? { ...work, map: await desk.call("pruned", [], work) }
        : work;
    },
    open(files) {
      if (!areAdditions(files, outcome.value?.failure?.missing)) replace(newMap(files));
      else map.set(withAdditions(map.value, files));
    },
  };
}

function report({ found }: Result, { show }: Work): Report | undefined {
  if (!found) return undefined;
  const time = ["Search", duration(found.milliseconds)] as const;
  if ("reached" in found) {
    return {
      headline: `${figure(found.reached)} cells`,
      detail: show === "reach" ? "can be reached from the start." : "have a route to a goal.",
      figures: [["Highest cost", figure(found.max ?? 0)], time],
    };
  }
  if (!found.route) {
    const detail = "Hatched cells cannot be reached.";
    return { headline: "No route", tone: "bad", detail, figures: [time] };
  }
  const { cost, steps, turns, actions, to, end, is_best_order: isProved = true } = found.route;
  const proof = isProved ? "No route is cheaper." : "The order is good, but may not be the best.";
  const isShort = String(end) !== String(to);
  return {
    headline: `Cost ${figure(cost)}`,
    detail: `${isShort ? `It ends short of the goal, at ${end}. ` : ""}${actions ?? proof}`,
    figures: [["Steps", figure(steps)], ["Turns", figure(turns)], time],
  };
}

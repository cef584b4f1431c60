import { palette } from "../board/palette.js";
import { brushes, paintAhead } from "../maps/brushes.js";
import { mapSection, readingFold } from "../maps/form.js";
import { clearOtherMaps } from "../maps/showing.js";
import { nearestOpen } from "../maps/snapping.js";
import type { MapWork } from "../maps/work.js";
import type { Desk, Parts, Report, View } from "../shell/view.js";
import { button } from "../ui/dom.js";
import { each } from "../ui/fields.js";
import { counted, duration, figure, sentence } from "../ui/words.js";
import { examples } from "./examples.js";
import { fleetSections } from "./form.js";
import { emptied, open } from "./opening.js";
import { markRobots, robotTools } from "./robots.js";
import type { Result, fleets as solver } from "./solver.js";
import { shape, takingPart } from "./work.js";

export const fleets: View<typeof solver> = {
  name: "fleets",
  title: "Fleets",
  shape,
  examples,
  mount,
};

/** The seconds that the button offers, in turn. */
const EFFORTS = [3, 10, 60];

function mount(desk: Desk<typeof solver>): Parts<typeof solver> {
  const { work, outcome, board } = desk;
  const map = work.at("map");
  const replace = (map: MapWork) => work.set(emptied(work.value, map));

  board.autoplay = true;
  clearOtherMaps(board, outcome);
  board.overlay = (painter) => {
    const shown = outcome.value;
    paintAhead(painter, shown?.work.map, map.value);
    if (!shown?.result || shown.work.map.files !== map.value.files) return;
    markRobots(painter, shown.result.fleet ? takingPart(shown.work) : [], work.value);
  };
  const { move, add, remove } = robotTools(work, (cell) => nearestOpen(board, cell));
  const { wall, erase, arrow } = brushes(map, (step) => work.cancel(step));

  const effort = outcome.map((it) => {
    const { cost, bound } = it?.result?.fleet ?? {};
    const mayGain = it?.isFinal && (cost !== bound || it.result?.fleet?.outcome === "undecided");
    const spent = Math.max(it?.work.seconds ?? 0, (it?.result?.milliseconds ?? 0) / 1000);
    return mayGain ? EFFORTS.find((seconds) => seconds > 1.5 * spent) : undefined;
  });
  const improve = (seconds: number) =>
    button(`Improve for ${seconds} s`, () => work.update({ seconds }), { className: "primary" });
  const size = outcome.map((it) => it?.result?.size ?? "");

  return {
    tools: palette(board, [move, add, remove, wall, erase, arrow]),
    form: [
      ...fleetSections(desk),
      mapSection(map, size, replace),
      readingFold(map, replace, () => desk.call("draftRules", [])),
    ],
    details: [each(effort, (seconds) => [seconds !== undefined && improve(seconds)])],
    report: (result, work) => (takingPart(work).length > 0 ? report(result) : NO_ROBOTS),
    async shared(work) {
      return work.map.files.length > 1
        ? { ...work, map: await desk.call("pruned", [], work) }
        : work;
    },
    open: (files) => open(desk, files),
  };
}

const NO_ROBOTS: Report = {
  headline: "No robots yet",
  detail: "Add some on the map, or scatter some.",
};

function report({ fleet, milliseconds = 0, firstCost }: Result): Report | undefined {
  if (!fleet) return undefined;
  const { robots, outcome, impasse, finished, ticks, cost, bound, makespan } = fleet;
  const time = ["Planning", duration(milliseconds)] as const;
  const crew = ["Robots", figure(robots)] as const;
  if (impasse) return { headline: "Impossible", tone: "bad", detail: sentence(impasse.message) };
  if (outcome === "undecided") {
    const detail = "The time ran out with neither a plan nor a proof that there is none.";
    return { headline: "Undecided", tone: "unsure", detail, figures: [crew, time] };
  }
  if (typeof finished === "number" && ticks) {
    return {
      headline: counted(finished, "task"),
      detail: `finished in ${counted(ticks, "tick")}. A faster machine may do more.`,
      figures: [crew, ["Tasks a tick", figure(finished / ticks)], time],
    };
  }
  const over = (100 * (Number(cost) / Number(bound) - 1)).toFixed(1);
  const plan = firstCost ? `Improved from ${figure(firstCost)}, and` : "A first plan,";
  return {
    headline: `Cost ${figure(cost ?? 0)}`,
    detail: cost === bound ? "No plan is cheaper." : `${plan} at most ${over}% above the best.`,
    figures: [crew, ["Ticks", figure(makespan ?? 0)], time],
  };
}

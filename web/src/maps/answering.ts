import { loadGrid, type MapOptions } from "gridwright";
import { sourceInputs } from "#package/files.js";
import { Command, full } from "#package/full.js";
import type { Job } from "../search/protocol.js";
import { Shelf } from "../search/shelf.js";
import { type LoadedMap, loaded } from "./loaded.js";
import type { MapWork } from "./work.js";

/** What a view learns of its map, even if the search fails. */
export interface MapResult {
  size: string;
}

/** The text of a rules file that guesses what the tiles of an editor's file mean. */
export function draftRules({ map }: { map: MapWork }): string {
  const source = sourceInputs({ file: map.main });
  return new Shelf(map.files).lend(
    (files) => new Command<{ text: string }>(full, "draft_rules", { files }, source).answer().text,
  );
}

/** The map without the files that reading it does not take. */
export function pruned({ map }: { map: MapWork }): MapWork {
  const reading = { ...(map.reading as MapOptions), onWarning() {} };
  const files = new Shelf(map.files).readBy((files) =>
    loadGrid({ file: map.main }, { ...reading, files }).free(),
  );
  const named = Object.values(map.reading).flat();
  return {
    ...map,
    files: map.files.filter(
      (it) => files.includes(it) || it.path === map.main || named.includes(it.path),
    ),
  };
}

let shown: MapWork["files"] | undefined;

/**
 * Loads the map of a question. The bare map is shown if the search fails, and at once if it is a new
 * one, since the search may be long. `about` gives the result that goes with it.
 */
export function prepare<Result extends MapResult>(
  work: MapWork,
  job: Job<Result>,
  about: (map: LoadedMap, size: string) => Result,
): [LoadedMap, Result] {
  const map = loaded(work);
  map.warnings.forEach(job.warn);
  const { moves, links, asPlayed } = work.reading;
  if (map.isPainted && (moves || links || asPlayed)) {
    job.warn("A painted map is saved without factors of moves, links and teleporters.");
  }
  const result = about(map, `${map.grid.width} × ${map.grid.height}`);
  const bare = () => ({ result, picture: map.picture() });
  job.ifFails(bare);
  if (shown !== work.files) job.show(bare());
  shown = work.files;
  return [map, result];
}

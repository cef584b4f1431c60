/**
 * The Korean of all that this view shows, in the words that the problems' solvers use.
 *
 * A particle such as 이/가 or 을/를 depends on how the word before it is read. So none follows a place
 * directly: a counter (번, 개, 초) stands between, or the particle is one with a single form (에, 의, 까지).
 */

import type { Dictionary } from "../../ui/words.js";
import { errors } from "./errors.js";
import { explanations } from "./explanations.js";
import { pictures } from "./pictures.js";
import { shell } from "./shell.js";
import { view } from "./view.js";

export const korean: Dictionary = {
  // These come first, or a place at the end of a clause would take in what follows.
  "{*clause}.": "{clause}.",
  "{*first}; {*rest}": "{first}. {rest}",
  ...shell,
  ...view,
  ...explanations,
  ...pictures,
  ...errors,
  "{*first}, {*rest}": "{first}, {rest}",
};

import type { Dictionary } from "../ui/words.js";

/** A building is drawn as a level. This gives its picture the words of its explanation. */
export const english: Dictionary = {
  "Sphere {#n}{rest}": "Round {n}{rest}",
  "Sphere {#n}": "Round {n}",
  "After sphere {#n} the colours repeat.": "After round {n} the colours repeat.",
  Treasure: "Document",
};

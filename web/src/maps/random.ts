/** Whole numbers below a bound, the same for the same seed. It is a linear congruential generator. */
export function randomFrom(seed: number): (bound: number) => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** As many as there are, if that is fewer than `count`. */
export function sample(items: Uint32Array, count: number, random: (bound: number) => number) {
  const left = items.slice();
  return Array.from({ length: Math.min(count, left.length) }, (_, taken) => {
    const index = taken + random(left.length - taken);
    const item = left[index] as number;
    left[index] = left[taken] as number;
    return item;
  });
}

/** A seeded generator of numbers in [0, 1), for a scene's own rules. It is separate from the world's random streams. */
export function seededRandom(seed: number | string): () => number {
  let state = 0;
  for (const letter of `${seed}`) state = Math.imul(state + letter.charCodeAt(0), 0x2c1b3c6d) | 0;
  return () => {
    state = (state + 1) | 0;
    return noise(state, 0);
  };
}

/** Hashes two integers to a number in [0, 1). */
export function noise(a: number, b: number): number {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 0x632be5ab, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

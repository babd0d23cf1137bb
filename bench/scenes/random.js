/** The same numbers between 0 and 1 in every run. */
export function generator() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * @param {() => number} random
 * @param {number} reach
 */
export function placeOnDisc(random, reach) {
  const distance = reach * Math.sqrt(random());
  const angle = 2 * Math.PI * random();
  return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
}

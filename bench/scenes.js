/**
 * A scene is a crowd of chasers on a disc, round a player who walks in a circle.
 * `cover` is the share of the disc that their bodies cover at the start. `warmUp` is the steps run before timing.
 */
export const SCENES = [
  { name: 'spread', radii: [1], cover: 0.1, warmUp: 64 },
  { name: 'piled', radii: [1], cover: 0.9, warmUp: 192 },
];

const TICK_RATE = 60;
const SPEED = 12;

/** What each peer starts from: the same places, in no spatial order, as a game's spawns are. */
export function crowdOf({ radii, cover }, count) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const radius = Float64Array.from({ length: count }, (_, index) => radii[index % radii.length]);
  const reach = Math.sqrt(radius.reduce((sum, size) => sum + size * size, 0) / cover);
  const x = new Float64Array(count);
  const y = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    const distance = reach * Math.sqrt(random());
    const angle = 2 * Math.PI * random();
    x[index] = distance * Math.cos(angle);
    y[index] = distance * Math.sin(angle);
  }
  return { x, y, radius, speed: SPEED, tickRate: TICK_RATE };
}

export function playerAt(step) {
  const angle = step / TICK_RATE / 2;
  return { x: 30 * Math.cos(angle), y: 30 * Math.sin(angle) };
}

import { createWorld, definePack } from 'mobwright';

export const KERNELS = ['wasm', 'js'] as const;

/** A world of these enemy types, with room for any crowd and no player yet. */
export function worldOf(enemies, { kernel = 'auto', ...pack } = {}) {
  const source = { format: 1, name: 'crowd', pool: { capacity: 200_000 }, enemyDefaults: { hp: 10 }, enemies, ...pack };
  return createWorld(definePack(source), { kernel });
}

export function addTarget(world, x = 0, y = 0) {
  world.addPlayer({ id: 1, x, y, hp: Infinity });
}

export function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

/** Spawns the types in turn, at seeded places on a disc. */
export function scatter(world, types, count, reach, centre = { x: 0, y: 0 }) {
  let state = count;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const requests = Array.from({ length: count }, (_, index) => {
    const distance = reach * Math.sqrt(random());
    const angle = 2 * Math.PI * random();
    const type = types[index % types.length];
    return { type, x: centre.x + distance * Math.cos(angle), y: centre.y + distance * Math.sin(angle) };
  });
  return world.spawn(requests).ids;
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The share of steps that turn back on the last and are longer than 0.01 radius. */
export function reversals(world, steps) {
  const lastX = new Float64Array(world.count);
  const lastY = new Float64Array(world.count);
  let reversed = 0;
  for (let step = 0; step <= steps; step++) {
    world.step();
    const { count, id, x, y, prevX, prevY, radius } = world.columns;
    for (let i = 0; i < count; i++) {
      const dx = x[i] - prevX[i];
      const dy = y[i] - prevY[i];
      if (dx * lastX[id[i]] + dy * lastY[id[i]] < 0 && Math.hypot(dx, dy) > 0.01 * radius[i]) reversed++;
      lastX[id[i]] = dx;
      lastY[id[i]] = dy;
    }
  }
  return reversed / steps / world.count;
}

/**
 * The share of a disc round `centre` that the bodies would cover, were they spread evenly at their mean square distance.
 * Each counts by its area, so a giant in the middle is no hole.
 */
export function cover(world, centre = { x: 0, y: 0 }) {
  const { count, x, y, radius } = world.columns;
  let areas = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    areas += radius[i] ** 2;
    squares += radius[i] ** 2 * ((x[i] - centre.x) ** 2 + (y[i] - centre.y) ** 2);
  }
  return areas / ((2 * squares) / areas);
}

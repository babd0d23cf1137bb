import { createWorld, definePack } from 'mobwright';

/** @import { Behavior, KernelChoice, World } from 'mobwright' */
/** @import { Crowd, FrameCalls, Simulation } from '../types.js' */

/**
 * Queries a world and draws it from `columns`, as the manual shows.
 * @param {World} world
 * @returns {FrameCalls}
 */
export const frameCallsOf = (world) => ({
  inCircle: (x, y, radius) => world.inCircle(x, y, radius),
  draw(out, alpha) {
    const { count, x, y, prevX, prevY, radius } = world.columns;
    for (let i = 0; i < count; i++) {
      out[3 * i] = prevX[i] + (x[i] - prevX[i]) * alpha;
      out[3 * i + 1] = prevY[i] + (y[i] - prevY[i]) * alpha;
      out[3 * i + 2] = radius[i];
    }
  },
});

/**
 * The whole public step, with the leash tested, contact damage dealt and events drained.
 * @param {Crowd} crowd
 * @param {{ kernel?: KernelChoice, behavior?: Behavior, hp?: number }} [options] `behavior` takes the place of the built-in chase.
 * @returns {Simulation & { world: World }}
 */
export function start({ x, y, radius, speed, tickRate }, { kernel = 'wasm', behavior, hp = 10 } = {}) {
  const stats = { hp, damage: 1, speed, behavior: behavior?.name ?? 'chase' };
  const pack = definePack(
    {
      format: 1,
      name: 'bench',
      tickRate,
      pool: { capacity: x.length },
      leash: { distance: 100_000, ring: [80, 120] },
      enemies: Object.fromEntries([...new Set(radius)].map((size) => [`r${size}`, { ...stats, radius: size }])),
    },
    { behaviors: behavior ? [behavior] : [] },
  );
  const world = createWorld(pack, { kernel });
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  world.spawn(Array.from(x, (_, index) => ({ type: `r${radius[index]}`, x: x[index], y: y[index] })));
  return {
    world,
    step(playerX, playerY) {
      world.movePlayer(1, playerX, playerY);
      world.step();
      world.drainEvents();
    },
    places: () => world.columns,
    frame: frameCallsOf(world),
  };
}

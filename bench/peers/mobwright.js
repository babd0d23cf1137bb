import { createWorld, definePack } from 'mobwright';

/** The whole public step, with the leash tested, contact damage dealt and events drained. */
export function start({ x, y, radius, speed, tickRate }, kernel = 'wasm') {
  const names = new Map([...new Set(radius)].map((size) => [size, `r${size}`]));
  const types = [...names].map(([size, name]) => [name, { hp: 10, damage: 1, speed, radius: size }]);
  const pack = definePack({
    format: 1,
    name: 'bench',
    tickRate,
    pool: { capacity: x.length },
    leash: { distance: 100_000, ring: [80, 120] },
    enemies: Object.fromEntries(types),
  });
  const world = createWorld(pack, { kernel });
  world.addPlayer({ id: 1, x: 0, y: 0, hp: Infinity });
  world.spawn(Array.from(x, (_, index) => ({ type: names.get(radius[index]), x: x[index], y: y[index] })));
  return {
    step(playerX, playerY) {
      world.movePlayer(1, playerX, playerY);
      world.step();
      world.drainEvents();
    },
    places: () => world.columns,
  };
}

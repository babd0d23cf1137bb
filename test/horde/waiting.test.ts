import { createWorld, definePack } from 'mobwright';
import { describe, expect, it } from 'vitest';

const pack = definePack({
  format: 1,
  name: 'waiting',
  leash: { distance: 5000, ring: [5, 10] },
  enemies: {
    // A range that 32 bits round down.
    turret: {
      behavior: 'sniper_fixed',
      hp: 1,
      leash: 'teleport',
      shot: { every: 1, speed: 1, damage: 1, range: 20.3 },
    },
  },
});

describe.each(['wasm', 'js'] as const)('a shot that has long been ready, on kernel %s', (kernel) => {
  function waiting() {
    const world = createWorld(pack, { kernel });
    world.addPlayer({ id: 1, x: 100, y: 0 });
    world.spawn([{ type: 'turret', x: 0, y: 0 }]);
    for (let step = 0; step < 200; step++) world.step();
    const shotsInStep = () => {
      world.step();
      return world.drainEvents().filter(({ kind }) => kind === 'fired').length;
    };
    expect(shotsInStep()).toBe(0);
    return { world, shotsInStep };
  }

  it('is fired in the very step that its target is at its range', () => {
    const { world, shotsInStep } = waiting();
    world.movePlayer(1, 20.300001, 0);
    expect(shotsInStep()).toBe(0);
    world.movePlayer(1, 20.3, 0);
    expect([shotsInStep(), shotsInStep()]).toEqual([1, 0]);
  });

  it('is fired in the very step that the leash brings it within range', () => {
    const { world, shotsInStep } = waiting();
    world.movePlayer(1, 6000, 0);
    expect([shotsInStep(), shotsInStep()]).toEqual([1, 0]);
  });
});

import { createWorld, restoreWorld } from 'mobwright';
import { arena } from 'mobwright/packs';

const world = createWorld(arena, { seed: 7 });
world.addPlayer({ id: 1, x: 0, y: 0 });
for (let frame = 0; frame < 300; frame++) world.advance(1 / 60);
globalThis.result = {
  kernel: world.kernel,
  enemies: world.columns.count,
  hash: restoreWorld(arena, world.snapshot()).hash(),
};

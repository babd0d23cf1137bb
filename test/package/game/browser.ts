/** A game that uses every entry that runs in a browser. */
import { createWorld, definePack, restoreWorld, type WorldEvent } from 'mobwright';
import { connect } from 'mobwright/client';
import { arena } from 'mobwright/packs';
import { createEnemyStore } from 'mobwright/zustand';

export async function play(serverUrl: string) {
  // The tools load apart from the game. Together they would pass the 500 kB at which Vite warns.
  const [{ simulate }, { parsePack }] = await Promise.all([import('mobwright/lab'), import('mobwright/yaml')]);
  const world = createWorld(definePack({ format: 1, name: 'cellar', enemies: { rat: { hp: 5 } } }), { kernel: 'wasm' });
  const [rat] = world.spawn([{ type: 'rat', x: 0, y: 0 }]).ids;
  world.damage(rat, 5);
  const events: readonly WorldEvent[] = world.drainEvents();

  const store = createEnemyStore();
  store.getState().spawnEnemy(arena.types[0].id, 1, 2);

  const mirror = await connect(serverUrl, { characterId: 1 });
  const zone = mirror.zone?.name;
  mirror.close();

  return {
    events: events.map(({ kind }) => kind),
    restored: restoreWorld(world.pack, world.snapshot()).hash() === world.hash(),
    parsed: parsePack('{ format: 1, name: attic, enemies: { bat: { hp: 1 } } }').name,
    stored: store.getState().enemies.length,
    hash: simulate(arena, { duration: 5, seed: 1 }).hash,
    zone,
  };
}

export function misspelt(): void {
  // @ts-expect-error: a pack's type ids reach the world, so the types have not decayed to `any`.
  createWorld(arena).spawn([{ type: 'no such type', x: 0, y: 0 }]);
}

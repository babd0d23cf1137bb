// Compiled by a test, never run. A line that should fail and does not is itself an error.
import { createWorld, defineBehavior, definePack, restoreWorld, type World } from 'mobwright';
import { arena } from 'mobwright/packs';

const weave = defineBehavior({
  name: 'weave',
  memory: { turns: 0 },
  steer(self, context) {
    self.memory.turns += context.dt;
    // @ts-expect-error: no such field
    self.memory.truns = 1;
    // @ts-expect-error: a skill is named by its id
    context.use(1);
    // @ts-expect-error: there may be no target
    context.move(context.target.x, 0);
  },
});
const pack = definePack(
  { format: 1, name: 'typed', enemies: { rat: { hp: 1 }, bat: { hp: 1, behavior: 'weave' } } },
  { behaviors: [weave] },
);
const world = createWorld(pack, { damageFormula: ({ attacker }) => ({ amount: attacker.level }) });

const { ids } = world.spawn([{ type: 'rat', x: 0, y: 0 }]);
// @ts-expect-error: misspelt
world.spawn([{ type: 'rta', x: 0, y: 0 }]);
// @ts-expect-error: misspelt
world.addSpawn({ enemy: 'rta', x: 0, y: 0 });
// @ts-expect-error: misspelt
restoreWorld(pack, world.snapshot()).spawn([{ type: 'rta', x: 0, y: 0 }]);
createWorld(arena).spawn([{ type: 'FODDER_BASIC', x: 0, y: 0 }]);
// @ts-expect-error: misspelt
createWorld(arena).spawn([{ type: 'FODER_BASIC', x: 0, y: 0 }]);
// @ts-expect-error: a status needs its kind
world.applyStatus(ids[0], { seconds: 1 });
// @ts-expect-error: no such policy
world.overflow = 'evict';

export const seen: ('rat' | 'bat' | undefined)[] = [world.enemy(0)?.type, world.pack.types[0].id];
for (const event of world.drainEvents()) {
  if (event.kind === 'died') seen.push(event.type);
  // @ts-expect-error: only some kinds have it
  event.xp;
}

export const forAnyPack: World = world;

import { createWorld, definePack } from 'mobwright';
import { expect, test } from 'vitest';
import { describeSamples, imported, sample } from '../importers/support.js';
import { LONG } from '../support/long.js';

const SECONDS = 60;
/** The short form takes one monster in this many. */
const STRIDE = LONG ? 1 : 40;
const FILES = ['mob_db.yml', 'mob_skill_db.txt', 'skill_db.yml', 'attr_fix.yml'];

/** A bot that cannot die walks up to one monster, backs off now and then, and wears it down over the minute. */
function fight(pack, enemy, seed, seen) {
  const world = createWorld(pack, { seed });
  const [id] = world.addSpawn({ enemy, x: 10_000, y: 10_000, respawn: 1 });
  world.addPlayer({ id: 1, x: 9600, y: 10_000, hp: 1e12, damage: 0 });
  for (let step = 0; step < SECONDS * pack.tickRate; step++) {
    const [monster, bot] = [world.enemy(id), world.player(1)];
    if (monster && step >= 5 * pack.tickRate) {
      const [dx, dy] = [monster.x - bot.x, monster.y - bot.y];
      const distance = Math.hypot(dx, dy) || 1;
      const wanted = step % (15 * pack.tickRate) < 3 * pack.tickRate ? 400 : 60;
      const stride = Math.max(-1, Math.min(1, (distance - wanted) / 16)) * (16 / distance);
      world.movePlayer(1, bot.x + dx * stride, bot.y + dy * stride);
      if (step % pack.tickRate === 0) {
        world.startAttack(1, id);
        world.damage(id, monster.maxHp / 50, { by: 1 });
      }
    }
    world.step();
    for (const event of world.drainEvents()) {
      if (event.kind === 'fired') seen.add(event.ability.split('#')[0]);
      if (event.kind === 'chainCut') throw new Error(`The skills of ${enemy} feed on each other.`);
    }
  }
  const numbers = world.ids().flatMap((each) => ['x', 'y', 'hp'].map((key) => world.enemy(each)[key]));
  expect([...numbers, world.player(1).hp].every(Number.isFinite), enemy).toBe(true);
}

describeSamples("rAthena's monsters", () => {
  test('fight a bot for a minute each, and use nearly every kind of skill that they have', async () => {
    const { notes, ...source } = await imported(FILES.map((name) => sample(`rathena/${name}`)));
    const pack = definePack(source);
    const seen = new Set();
    const ids = pack.types.map(({ id }) => id).filter((_, index) => index % STRIDE === 0);
    for (const [seed, id] of ids.entries()) fight(pack, id, seed, seen);
    const kinds = new Set(
      ids.flatMap((enemy) => (source.enemies[enemy].skills ?? []).map(({ id }) => id.split('#')[0])),
    );
    const unused = [...kinds].filter((name) => !seen.has(name));
    console.info(`${kinds.size - unused.length} of ${kinds.size} kinds of skill were used; not ${unused.join(', ')}`);
    expect([pack.types.length, unused.length < kinds.size / (LONG ? 10 : 3)]).toEqual([1004, true]);
  }, 900_000);
});

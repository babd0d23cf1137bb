// @ts-nocheck: tests carry no types, though a checked script imports this one.
// The scenes that tests and benchmarks share. They run on any engine, and import only the public entries.
import { createWorld } from 'mobwright';
import { arena, meadow } from 'mobwright/packs';
import { bestiary, walledBestiary } from './bestiary.js';
import { LEVEL } from './level.js';
import { diceFrom, randomCall } from './random-calls.js';
import { WAR } from './war.js';

/** Walks a diamond: sines differ between engines. */
function stroll(world, player, size, seconds, lead = 0) {
  const zigzag = (turns) => Math.abs((turns % 1) * 4 - 2) - 1;
  const turns = world.time / seconds + lead;
  world.movePlayer(player, size * zigzag(turns), size * zigzag(turns + 0.25));
}

function attackNearest(world, player) {
  const { x, y } = world.player(player);
  const id = world.nearest(x, y);
  if (id !== undefined) world.startAttack(player, id);
}

/** Spawns enemies of the types given, within `reach` of the origin along each axis. */
export function scatter(world, dice, count, reach, types, more = () => ({})) {
  const place = () => dice.between(-reach, reach);
  return world.spawn(
    Array.from({ length: count }, () => ({ type: dice.pick(types), x: place(), y: place(), ...more() })),
  );
}

function brawl(name, pack, options) {
  return {
    name,
    pack,
    options,
    turns: 600,
    setUp(world) {
      world.addPlayer({ id: 1, data: { might: 3 } });
      world.addPlayer({ id: 'ada', hp: 40 });
    },
    play(world, dice, turn) {
      for (const [index, player] of world.players().entries()) {
        stroll(world, player, 100 + 90 * index, 14, index / 3);
        if (turn % 25 === 0) attackNearest(world, player);
        if (turn % 60 === 0) world.revivePlayer(player);
      }
      if (turn % 5 === 0) world.damage(dice.pick(world.ids()) ?? 0, 25, { by: 1, knockback: { x: 3, y: -2 } });
      if (pack.grid && turn % 40 === 0) world.setBlocked(10, 5, turn % 80 === 0);
      world.step();
    },
  };
}

function chaos(name, pack) {
  return {
    name,
    pack,
    turns: 500,
    setUp: (world) => world.addPlayer({ id: 1 }),
    play(world, dice) {
      const calls = [randomCall(world, dice), randomCall(world, dice)];
      return [calls, world.advance(dice.between(0, 0.12))];
    },
  };
}

/**
 * A scene is `{ name, pack, options?, turns, setUp(world, dice), play(world, dice, turn) }`. `play` keeps no state of
 * its own, so that any turn can be played on a restored world.
 */
export const SCENES = [
  {
    name: 'arena, through the boss',
    pack: arena,
    turns: 900,
    setUp(world) {
      world.addPlayer({ id: 1, hp: Infinity });
      world.waves.time = 592;
      world.waves.rate = 20;
      world.leashDistance = 200;
    },
    play(world, _dice, turn) {
      stroll(world, 1, 220, 12);
      const { x, y } = world.player(1);
      for (const id of world.inCircle(x, y, 25)) world.damage(id, 0.5, { by: 1, quiet: true });
      if (turn % 20 === 0) for (const id of world.alongSegment(x, y, 0, 0, 8)) world.damage(id, 9, { by: 1 });
      if (turn % 100 === 99) for (const id of world.ids()) world.damage(id, world.enemy(id).maxHp / 6);
      world.step();
    },
  },
  {
    name: 'meadow, farmed by two',
    pack: meadow,
    turns: 1200,
    setUp(world) {
      world.addPlayer({ id: 1 });
      world.addPlayer({ id: 2 });
      // One attack that never lands, and one on an enemy too far astray and too slow to run home in time.
      const [aloof, stray] = world.addSpawn({ enemy: 'blobby', x: 2000, y: 2000, count: 2 });
      for (const id of [aloof, stray]) {
        world.addPlayer({ id, x: -2000, y: -2000 });
        world.startAttack(id, id);
      }
      world.updateEnemy(stray, { speed: 1 });
      world.teleport(stray, 0, 2000);
      world.damage(stray, 1, { by: stray });
    },
    play(world, dice, turn) {
      if (turn % 50 === 0) {
        const { id, x, y } = world.enemy(dice.pick(world.ids().slice(0, -2)));
        const player = dice.pick([1, 2]);
        world.revivePlayer(player);
        world.movePlayer(player, x + 60, y);
        world.startAttack(player, id);
      }
      world.step();
    },
  },
  {
    name: 'a pile of mixed sizes',
    pack: bestiary,
    options: { waves: false },
    turns: 120,
    setUp(world, dice) {
      world.addPlayer({ id: 1, hp: Infinity });
      world.addSpawn({ enemy: 'rat', x: 0, y: 0, count: 700, area: [70, 70] });
      world.addSpawn({ enemy: 'gnat', x: 20, y: 20, count: 100 });
      scatter(world, dice, 12, 90, ['boar', 'queen', 'turret']);
    },
    play(world) {
      stroll(world, 1, 30, 6);
      world.step();
    },
  },
  brawl('the bestiary, in the open', bestiary),
  brawl('the bestiary, among walls, with a damage formula', walledBestiary, {
    damageFormula: ({ attacker, random }) => ({
      amount: Math.floor(random() * 3) * (attacker.data.might ?? 2),
      critical: random() < 0.2,
    }),
  }),
  chaos('random calls, in the open', bestiary),
  chaos('random calls, among walls', walledBestiary),
  WAR,
  LEVEL,
];

export function openScene(scene, options = {}) {
  const world = createWorld(scene.pack, { seed: scene.name, ...scene.options, ...options });
  scene.setUp(world, diceFrom(options.seed ?? 0));
  return world;
}

/** Plays one turn, and returns all that the world said in it. */
export function playTurn(scene, world, turn, seed = 0) {
  const results = scene.play(world, diceFrom(Math.imul(turn + 1, 0x2545f491) ^ seed), turn);
  return { results, events: world.drainEvents() };
}

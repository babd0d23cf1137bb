import fc from 'fast-check';
import { createWorld, restoreWorld } from 'mobwright';
import { expect, test } from 'vitest';
import { runs } from '../support/long.js';
import { distance, packOf } from '../support/world.js';
import { play } from './field.js';

const pack = packOf(
  {
    wolf: { assistRange: 250, windup: 0.3, leashGrace: 2 },
    hornet: { aggro: 'aggressive', leash: 'give-up', reactions: [{ when: { hpBelow: 0.5 }, do: { flee: 2 } }] },
    priest: { assistRange: 400, reactions: [{ when: { allyHpBelow: 0.6 }, do: { healAlly: 0.2 }, every: 2 }] },
    lamb: { aggro: 'never' },
    hound: { aggro: 'always', behavior: 'chase', leash: 'return' },
    king: {
      summon: { enemy: 'imp', count: 2, every: 1, max: 3 },
      phases: [{ below: 0.6, speed: 200 }],
      reactions: [{ when: { attackersAtLeast: 2 }, do: { enrage: { damage: 2 }, callHelp: 300 } }],
    },
    imp: { aggro: 'aggressive' },
  },
  {
    tickRate: 20,
    combat: { spread: 0.2, lootOwner: 'most-damage', xpShare: 'damage' },
    player: { damage: 15, attackRange: 400 },
    enemyDefaults: {
      behavior: 'melee',
      hp: 100,
      speed: 150,
      radius: 10,
      damage: 9,
      xp: 7,
      respawn: 2,
      chaseRange: 400,
    },
    spawns: [
      { enemy: 'wolf', x: 0, y: 0, count: 3, area: [100, 100], wanderRadius: 150 },
      { enemy: 'hornet', x: 300, y: 0, wanderRadius: 100, rare: { enemy: 'king', chance: 0.3 } },
      { enemy: 'king', x: -300, y: 0, link: 'court' },
      { enemy: 'priest', x: -350, y: 50, link: 'court', respawn: 0 },
      { enemy: 'lamb', x: -350, y: -50, link: 'court', wanderRadius: 50 },
      { enemy: 'hound', x: 0, y: 400 },
      {
        enemy: 'wolf',
        x: 0,
        y: -300,
        patrol: [
          [200, -300],
          [-200, -300],
        ],
      },
    ],
  },
);

const PLAYERS = [1, 2, 'three'];

/** What a player in the world may do to the enemy `id`. */
const DEEDS = {
  move: (world, { player, x, y }) => world.movePlayer(player, x, y),
  attack: (world, { player, id }) => world.startAttack(player, id),
  stop: (world, { player }) => world.stopAttack(player),
  hit: (world, { player, id, size }) => world.damage(id, size * 12, { by: player }),
  burn: (world, { player, id, size }) =>
    world.applyStatus(id, { kind: 'burn', perSecond: 9, seconds: size, by: player }),
  stun: (world, { id, size }) => world.applyStatus(id, { kind: 'stun', seconds: size }),
  push: (world, { id, x, y }) => world.push(id, x, y),
  threaten: (world, { player, id, size }) => world.addThreat(id, player, size),
  taunt: (world, { player, id, size }) => world.taunt(id, player, size),
  die: (world, { player }) => world.damagePlayer(player, Infinity),
  revive: (world, { player }) => world.revivePlayer(player),
  hide: (world, { player, size }) => world.updatePlayer(player, { targetable: size > 3 }),
  leave: (world, { player }) => world.removePlayer(player),
  settle: (world, { size }) => world.addSpawn({ enemy: 'wolf', x: 0, y: 0, link: 'court', count: 1 + (size % 2) }),
  unsettle: (world, { id }) => world.removeSpawn(id),
  despawn: (world, { id }) => world.despawn(id),
};

const turn = fc.record({
  deed: fc.constantFrom(...Object.keys(DEEDS), 'hit', 'hit', 'hit', 'attack', 'move', 'revive'),
  player: fc.constantFrom(...PLAYERS),
  pick: fc.nat(40),
  x: fc.integer({ min: -900, max: 900 }),
  y: fc.integer({ min: -900, max: 900 }),
  size: fc.nat(10),
  steps: fc.nat(12),
  dt: fc.constantFrom(0.05, 0.05, 0.05, 0, 0.013, 0.7),
});
const history = fc.array(turn, { minLength: 40, maxLength: 80 });
const settings = { seed: 1, numRuns: runs(10) };

function act(world, turn, check = () => {}) {
  const { player, x, y } = turn;
  if (!world.player(player)) world.addPlayer({ id: player, x, y, hp: 300 });
  DEEDS[turn.deed](world, { ...turn, id: world.ids()[turn.pick % world.count] ?? 0 });
  check();
  for (let left = turn.steps; left > 0; left--) {
    world.step(turn.dt);
    check();
  }
}

/** Returns a check to run after every command and step, which lists what is wrong. */
function referee(world) {
  const living = new Set();
  const returningSince = new Map();
  return () => {
    const faults = [];
    for (const event of world.drainEvents()) {
      if (event.kind === 'spawned' && living.size === living.add(event.id).size) faults.push('born twice');
      if (['died', 'despawned'].includes(event.kind) && !living.delete(event.id)) faults.push('ended twice');
      if (event.kind === 'evaded') returningSince.set(event.id, world.time);
      if (event.lootFor === undefined) continue;
      if (!world.player(event.lootFor)) faults.push('paid to the departed');
      if (event.xpFor.reduce((sum, { xp }) => sum + xp, 0) !== event.xp) faults.push('XP does not add up');
    }
    if (living.size !== world.count) faults.push('a life without its events');
    const inPlay = (id) => world.player(id)?.alive && world.player(id).targetable;
    for (const id of world.ids()) {
      const { target, state, hp, maxHp, engagedBy } = world.enemy(id);
      if (target !== undefined && !inPlay(target)) faults.push(`${id} targets one who is gone`);
      if (!world.explain(id).threat.every(({ player }) => inPlay(player))) faults.push(`${id} bears an old grudge`);
      if (`${engagedBy}` !== `${PLAYERS.filter((player) => world.player(player)?.target === id)}`) {
        faults.push(`${id} miscounts its attackers`);
      }
      if (state !== 'returning') continue;
      if (hp < maxHp || engagedBy.length > 0) faults.push(`${id} returns hurt or engaged`);
      if (world.time - returningSince.get(id) > 10) faults.push(`${id} is immune for too long`);
    }
    if (faults.length > 0) throw new Error(`at tick ${world.tick}: ${faults.join('; ')}`);
  };
}

test('whatever players do, no rule breaks, and once they have gone every resident is home and whole', () => {
  fc.assert(
    fc.property(fc.nat(), history, (seed, turns) => {
      const world = createWorld(pack, { seed });
      const check = referee(world);
      for (const turn of turns) act(world, turn, check);
      for (const player of PLAYERS) if (world.player(player)) world.removePlayer(player);
      for (let left = 240; left > 0; left--) {
        world.step(0.25);
        check();
      }
      for (const enemy of world.ids().map((id) => world.enemy(id))) {
        expect(['idle', 'wandering']).toContain(enemy.state);
        if (enemy.key === undefined) continue;
        expect(enemy).toMatchObject({ hp: 100, phase: 0, speed: 150, damage: 9 });
        expect(distance(enemy, enemy.home)).toBeLessThan(260);
      }
    }),
    settings,
  );
}, 600_000);

test('a world restored in the thick of it goes on exactly as its source', () => {
  fc.assert(
    fc.property(fc.nat(), history, (seed, turns) => {
      const world = createWorld(pack, { seed });
      for (const turn of turns.slice(0, 25)) act(world, turn);
      world.drainEvents();
      const twin = restoreWorld(pack, world.snapshot());
      twin.drainEvents();
      for (const turn of turns.slice(25)) for (const each of [world, twin]) act(each, turn);
      expect(play(twin, 1)).toEqual(play(world, 1));
      expect(twin.hash()).toBe(world.hash());
    }),
    settings,
  );
}, 600_000);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIRST, field, serve, until } from '../server/harness.js';
import { expectInSync, mirrorOf } from '../zone/game.js';

const VIEW = 500;
const PLAYERS = [1, 2, 3, 4];

const packWith = (name) =>
  field({
    viewDistance: VIEW,
    bounds: { minX: -900, minY: -900, maxX: 900, maxY: 900 },
    pool: { capacity: 6 },
    player: { hp: 60, damage: 10, attackRange: 400, attackInterval: 0.1, speed: 1e5, start: { x: 0, y: 0, z: 3 } },
    wander: { speed: 200, pause: [0.1, 0.6], offset: [50, 300] },
    enemyDefaults: { behavior: 'melee', hp: 30, speed: 200, radius: 4, damage: 3, attackInterval: 0.2, respawn: 0.4 },
    enemies: { slime: { name, aggro: 'passive' }, wolf: { aggro: 'aggressive', aggroRange: 150 } },
    spawns: ['slime', 'wolf'].map((enemy) => ({ enemy, x: 0, y: 0, count: 20, area: [850, 850], wanderRadius: 400 })),
  });

const coordinate = fc.integer({ min: -85_000, max: 85_000 }).map((hundredths) => hundredths / 100);
const turn = fc.record({
  action: fc.nat(13),
  player: fc.nat(PLAYERS.length - 1),
  enemy: fc.integer({ min: FIRST, max: FIRST + 45 }),
  x: coordinate,
  y: coordinate,
});

test.each([1, 2, 3])("both kinds of mirror equal the server's view after random play, seed %i", async (seed) => {
  const server = await serve({ packs: [packWith('Slime')], seed, limits: { joinsPerSecond: 100 } });
  const { zone, world } = server;
  const join = async (id) => {
    const mirror = await mirrorOf(server, id, { compact: id % 2 === 1 });
    for (const event of ['enemy:health_update', 'enemy:attack', 'combat:damage']) {
      mirror.on(event, (sent) => mirror.enemies.has(sent.enemyId ?? sent.targetId) || strays.push(event));
    }
    return mirror;
  };
  const strays = [];
  const mirrors = await Promise.all(PLAYERS.map(join));
  let sightings = 0;

  for (let round = 0; round < 3; round++) {
    const turns = fc.sample(turn, { seed: seed * 10 + round, numRuns: 90, unbiased: true });
    for (const [index, { action, player, enemy, x, y }] of turns.entries()) {
      const mirror = mirrors[player];
      const nearby = [...mirror.enemies.keys()];
      if (action <= 2) mirror.move(x, y);
      else if (action <= 4) mirror.attack(nearby[enemy % nearby.length] ?? enemy);
      else if (action === 5) mirror.respawn();
      else if (action === 6) world.damage(enemy, Math.abs(x) / 20, { quiet: y > 0 });
      else if (action === 7) world.teleport(enemy, x, y);
      else if (action === 8) world.push(enemy, x / 10, y / 10);
      else if (action === 9) world.spawn([{ type: 'wolf', x, y, z: x }]);
      else if (action === 10) world.despawn(enemy);
      else if (action === 11) world.heal(enemy, 2.5);
      else if (action === 12 && x > 500) zone.reload(packWith(`Slime ${index}`));
      else if (action === 13 && x > 300) mirrors[player] = await join(PLAYERS[player]);
      if (index % 3 === 0) await server.pass(0.02);
    }

    // Holds everything still, so that the mirror can catch up with the world.
    const stun = (id) => world.applyStatus(id, { kind: 'stun', seconds: 100 });
    const holding = setInterval(() => world.ids().forEach(stun), 20);
    for (const mirror of mirrors) mirror.stopAttack();
    await server.pass(0.7);
    for (const mirror of mirrors) {
      await expectInSync(mirror, zone);
      await until(() => expectView(mirror, world));
      sightings += mirror.enemies.size + mirror.players.size;
    }
    clearInterval(holding);
    for (const id of world.ids()) world.clearStatus(id);
  }
  expect(sightings).toBeGreaterThan(50);
  expect([strays, server.errors]).toEqual([[], []]);
});

/** Judged by distance alone: all within the view is there, and nothing beyond 110% of it. */
function expectView(mirror, world) {
  const self = world.player(mirror.self.id);
  const others = world.players().filter((id) => id !== self.id);
  for (const [held, bodies] of [
    [mirror.enemies, world.ids().map((id) => world.enemy(id))],
    [mirror.players, others.map((id) => world.player(id))],
  ]) {
    for (const { id, x, y } of bodies) {
      const distance = Math.hypot(x - self.x, y - self.y);
      if (distance <= VIEW || distance > 1.1 * VIEW) expect(held.has(id), `${id}`).toBe(distance <= VIEW);
    }
  }
  const error = (mirror.zone?.unit ?? 0) / 2;
  for (const { id, hp, latest } of [...mirror.players.values(), { ...mirror.self, latest: mirror.self }]) {
    const player = world.player(id);
    expect(hp).toBe(Math.ceil(player.hp));
    // A move made as a player died is lost, and the respawn puts that right.
    if (id === self.id && !player.alive) continue;
    for (const axis of ['x', 'y', 'z']) expect(Math.abs(latest[axis] - player[axis])).toBeLessThanOrEqual(error);
  }
}

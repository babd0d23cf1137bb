import fc from 'fast-check';
import { createWorld, definePack, EnemyFlag } from 'mobwright';
import { arena } from 'mobwright/packs';
import { expect, it } from 'vitest';
import { storeOf } from './store-of.js';

const pack = definePack({ ...arena.source, pool: { capacity: 12 } });
const place = fc.oneof(fc.integer({ min: -100, max: 100 }), fc.integer({ min: -2500, max: 2500 }));
const typeId = fc.constantFrom(...pack.types.map((type) => type.id));
const pick = fc.nat(20);
const amount = fc.constantFrom(0, 3, 15, 6000);
const call = (name, ...args) => fc.tuple(fc.constant(name), ...args);

const calls = fc.oneof(
  { weight: 6, arbitrary: call('tick', fc.constantFrom(0, 1 / 60, 0.3, 1.1), place, place, fc.boolean()) },
  { weight: 2, arbitrary: call('spawn', fc.array(fc.tuple(typeId, place, place, fc.constantFrom(1, 1.5)))) },
  call('spawnOne', typeId, place, place),
  call('hit', pick, amount),
  call('hitTwo', pick, pick, amount),
  call('kill', pick),
  call('write', pick, place),
  call('leaveOut', pick),
  call('addByHand', typeId, place, place),
  call('switchOff'),
  call('direct', pick, amount),
);

/** Each call, made on the store and, in the world's own terms, on a bare world. */
function pairOf(store, world) {
  const get = store.getState;
  const idAt = (at) => world.ids()[at % world.count] ?? -1;
  const enemyAt = (at) => get().enemies[at % get().enemies.length];
  const nameAt = (at) => enemyAt(at)?.id ?? 'nobody';
  const still = () => get().spawnEnemies([]);
  return {
    tick(delta, x, z, leashEnabled) {
      get().tick(delta, [x, 0, z], { leashEnabled });
      world.movePlayer(1, x, z);
      world.leashEnabled = leashEnabled;
      world.step(delta);
    },
    spawn(rows) {
      get().spawnEnemies(rows.map(([typeId, x, z, difficultyMult]) => ({ typeId, x, z, difficultyMult })));
      world.spawn(rows.map(([type, x, y, difficulty]) => ({ type, x, y, difficulty })));
    },
    spawnOne(type, x, y) {
      get().spawnEnemy(type, x, y);
      if (world.count < 12) world.spawn([{ type, x, y }]);
    },
    hit(at, damage) {
      expect(get().damageEnemy(nameAt(at), damage).killed).toBe(world.damage(idAt(at), damage, { by: 1 }) === 'killed');
    },
    hitTwo(first, second, damage) {
      get().damageEnemiesBatch([first, second].map((at) => ({ enemyId: nameAt(at), damage })));
      const ids = new Set([idAt(first), idAt(second)]);
      for (const id of ids) world.damage(id, (damage * 2) / ids.size, { by: 1 });
    },
    kill(at) {
      get().killEnemy(nameAt(at));
      world.despawn(idAt(at));
    },
    write(at, z) {
      const enemy = enemyAt(at);
      if (!enemy || enemy.z === z) return;
      world.teleport(idAt(at), enemy.x, z);
      enemy.z = z;
      still();
    },
    leaveOut(at) {
      store.setState({ enemies: get().enemies.filter((enemy) => enemy !== enemyAt(at)) });
      still();
      world.despawn(idAt(at));
    },
    addByHand(type, x, z) {
      store.setState({ enemies: [{ id: `made_${world.nextId}`, typeId: type, x, z, hp: 9 }, ...get().enemies] });
      still();
      world.spawn([{ type, x, y: z, hp: 9 }]);
    },
    switchOff() {
      const [shot] = get().enemyProjectiles;
      if (!shot) return;
      shot.active = false;
      still();
      world.removeShot(shot.id);
    },
    direct(at, speed) {
      const id = idAt(at);
      for (const each of [get().world, world]) {
        each.updateEnemy(id, { speed });
        each.applyStatus(id, { kind: 'stun', seconds: 0.2 });
      }
      still();
    },
  };
}

function expectedEnemies(world) {
  const { id: ids, flash, flags } = world.columns;
  return world.ids().map((id) => {
    const { type, x, y, hp, maxHp, speed, damage, radius, xp } = world.enemy(id);
    const at = ids.indexOf(id);
    const timers = {
      hitFlashTimer: expect.closeTo(flash[at], 9),
      attackState: flags[at] & EnemyFlag.windingUp ? 'telegraph' : 'idle',
      telegraphTimer: expect.closeTo(world.explain(id).timers.windup ?? 0, 9),
    };
    return { numericId: id, typeId: type, x, z: y, hp, maxHp, speed, damage, radius, xpReward: xp, ...timers };
  });
}

function expectedProjectiles({ count, id, x, y, radius }) {
  return Array.from({ length: count }, (_, at) => ({ id: id[at], x: x[at], z: y[at], radius: radius[at] }));
}

it('the store does what a bare world does, and tells subscribers once for each change of members', () => {
  const property = fc.property(fc.nat(), fc.array(calls, { minLength: 30, maxLength: 60 }), (seed, script) => {
    const { store, get, heard } = storeOf({ pack, seed, waves: true });
    const world = createWorld(pack, { seed });
    world.addPlayer({ id: 1, hp: Infinity });
    const pair = pairOf(store, world);
    const members = () =>
      JSON.stringify([
        world.ids(),
        ...[world.shots, world.shockwaves].map(expectedProjectiles).map((list) => list.map(({ id }) => id)),
      ]);
    const objects = new Map();
    for (const [name, ...args] of script) {
      const before = members();
      heard.length = 0;
      pair[name](...args);
      expect(get().world.hash()).toBe(world.hash());
      expect(get()).toMatchObject({
        enemies: expectedEnemies(world),
        enemyProjectiles: expectedProjectiles(world.shots),
        shockwaves: expectedProjectiles(world.shockwaves),
        nextId: world.nextId,
      });
      expect(get().consumeEvents()).toEqual(world.drainEvents());
      if (name !== 'leaveOut' && name !== 'addByHand') expect(heard.length).toBe(members() === before ? 0 : 1);
      for (const enemy of get().enemies) {
        expect(enemy).toBe(objects.get(enemy.numericId) ?? enemy);
        objects.set(enemy.numericId, enemy);
      }
    }
  });
  fc.assert(property, { seed: 20_251, numRuns: 25 });
});

import { defineSystem } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { packOf } from '../support/world.js';
import { storeOf, tickFor } from './store-of.js';

const pack = packOf(
  {
    egg: { hp: 9, radius: 2, reactions: [{ on: 'hit', do: { transform: 'hen' } }], data: { color: 'white' } },
    hen: { hp: 90, radius: 3, speed: 4, damage: 6, xp: 5, behavior: 'melee', data: { color: 'brown' } },
    gun: { hp: 99, behavior: 'sniper_fixed', skills: ['fire'] },
  },
  {
    skills: { fire: { every: 1, do: { shot: { speed: 1, damage: 1 } }, data: { color: 'orange' } } },
    statuses: { weak: { seconds: 1, damage: 0.5 }, charmed: { seconds: 1, faction: 'players' } },
    affixes: { giant: { size: 2, data: { color: 'gold' } } },
  },
);

describe('missiles made by hand', () => {
  it('are listed at once, fly, and hit the player', () => {
    const { get, heard } = storeOf({ pack });
    get().spawnEnemyProjectile(-30, 40, 60, -80, 7, 'red');
    get().spawnShockwave(20, 0, 25, 9);
    expect(get()).toMatchObject({
      enemyProjectiles: [{ x: -30, z: 40, damage: 7, color: 'red', active: true }],
      shockwaves: [{ x: 20, z: 0, damage: 9, color: '#ffffff' }],
    });
    expect(heard).toHaveLength(2);
    get().setPlayer({ immunity: 0 });
    tickFor(get, 0.25);
    expect(get().enemyProjectiles).toMatchObject([{ x: expect.closeTo(-15), z: expect.closeTo(20), color: 'red' }]);
    tickFor(get, 0.5);
    expect(
      get()
        .consumeEvents()
        .flatMap(({ kind, amount }) => (kind === 'playerHit' ? amount : [])),
    ).toEqual([9, 7]);
  });

  it('are refused by name when a number is bad', () => {
    const { get } = storeOf({ pack });
    expect(() => get().spawnEnemyProjectile(0, 0, 1, Number.NaN, 1)).toThrow('spawnEnemyProjectile: vz');
    expect(() => get().spawnShockwave(0, 0, 0, 1)).toThrow('spawnShockwave: radius');
    expect([get().enemyProjectiles, get().shockwaves]).toEqual([[], []]);
  });
});

it("only hostile missiles are listed, and replacing that list spares the player's own", () => {
  const { store, get } = storeOf({ pack });
  const { world } = get();
  get().setPlayer({ skills: ['fire'] });
  world.spawn([
    { type: 'gun', x: 50, y: 0 },
    { type: 'gun', x: 0, y: 20, faction: 'players' },
  ]);
  world.perform({ shockwave: { radius: 1, duration: 9 } }, { x: 0, y: 0, by: 1 });
  tickFor(get, 1.5);
  expect(world.shots.count).toBe(3);
  expect(get()).toMatchObject({ enemyProjectiles: [{ x: expect.closeTo(49.5, 0), color: 'orange' }], shockwaves: [] });
  store.setState({ enemyProjectiles: [] });
  tickFor(get, 0.1);
  expect(world.shots.count).toBe(2);
});

it('an enemy that transforms keeps its object, and subscribers hear of it', () => {
  const { get, heard } = storeOf({ pack });
  get().spawnEnemy('egg', 50, 0);
  const [egg] = get().enemies;
  expect(get().damageEnemy(egg.id, 3).enemy).toBe(egg);
  expect(egg).toMatchObject({
    typeId: 'hen',
    behavior: 'melee',
    hp: 60,
    maxHp: 90,
    radius: 3,
    color: 'brown',
    xpReward: 5,
  });
  expect(heard).toHaveLength(2);
  tickFor(get, 0.1);
  expect(get().enemies[0]).toBe(egg);
});

it('affixes, statuses, charms and pets show in the objects, and the player cannot hurt a friend', () => {
  const { get } = storeOf({ pack });
  const { world } = get();
  world.spawn([
    { type: 'hen', x: 900, y: 0, affixes: ['giant'] },
    { type: 'hen', x: 5, y: 0, owner: 1 },
  ]);
  tickFor(get, 0.1);
  const [giant, pet] = get().enemies;
  expect(giant).toMatchObject({
    radius: 6,
    meshScale: [12, 12, 12],
    color: 'gold',
    faction: 'enemies',
    friendly: false,
  });
  expect(get().damageEnemy(pet.id, 999)).toMatchObject({ killed: false, enemy: { hp: 90, friendly: true } });
  for (const kind of ['weak', 'charmed']) world.applyStatus(giant.numericId, { kind });
  tickFor(get, 0.5);
  expect(giant).toMatchObject({ damage: 3, faction: 'players', friendly: true });
  tickFor(get, 1);
  expect(giant).toMatchObject({ damage: 6, faction: 'enemies', friendly: false });
});

it("a system's changes show in the objects, also after a reset", () => {
  const hurry = defineSystem({
    name: 'hurry',
    state: {},
    step: (world) => world.updateEnemy(0, { speed: world.tick }),
  });
  const { get } = storeOf({ pack, systems: [hurry] });
  get().spawnEnemy('hen', 900, 0);
  get().reset({ snapshot: get().world.snapshot() });
  tickFor(get, 0.5);
  expect(get().enemies[0].speed).toBe(29);
});

import { readFileSync } from 'node:fs';
import { createWorld } from 'mobwright';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { bestiaryPage } from '../../scripts/bestiary.mjs';
import { distance, ofKind, run, spawnOne } from '../support/world.js';
import { ENTRIES } from './entries.js';

/** An entry's world, with a player who stands at the origin. Its first spawn has the id 0. */
function open(name) {
  const world = createWorld(parsePack(ENTRIES[name]), { seed: 1 });
  world.addPlayer({ id: 1 });
  return world;
}

/** The same, with its rats replaced by tough ones that stand at these places. */
function range(name, ...places) {
  const world = open(name);
  for (const id of world.ids()) world.removeSpawn(id);
  const ids = places.map(([x, y]) => spawnOne(world, 'rat', x, y, { hp: 1000, scaling: { speed: 0 } }));
  return { world, ids };
}

/** Steps until an event of this kind comes, and returns it. */
function until(world, kind) {
  for (let step = 0; step < 1200; step++) {
    const [event] = ofKind(run(world, 1 / 60), kind);
    if (event) return event;
  }
  throw new Error(`No ${kind} came in 20 s.`);
}

const hpOf = (world) => world.player(1).hp;
const kindsOf = ({ statuses }) => statuses.map(({ kind }) => kind);
const typesIn = (world) => world.ids().map((id) => world.enemy(id).type);
const hitIds = (events) => ofKind(events, 'damaged').map(({ id }) => id);
const shotsOf = ({ shots: { count, x, y, velocityX, velocityY } }) =>
  Array.from({ length: count }, (_, at) => ({ x: x[at], y: y[at], angle: Math.atan2(velocityY[at], velocityX[at]) }));

it('the page is what `npm run docs -- bestiary` makes of the packs, and holds them all, each in 25 lines or less', () => {
  const page = readFileSync(new URL('../../docs/bestiary.md', import.meta.url), 'utf8');
  expect(page).toBe(bestiaryPage());
  for (const text of Object.values(ENTRIES)) {
    const pack = text.slice(text.indexOf('\n') + 1);
    expect(page).toContain(pack);
    expect(pack.trim().split('\n').length).toBeLessThanOrEqual(25);
  }
});

describe('monsters', () => {
  it('the kamikaze dies in a blast that hurts only a player who stays', () => {
    for (const [x, hp] of [
      [0, 160],
      [-30, 200],
    ]) {
      const world = open('kamikaze');
      expect(until(world, 'telegraphed').shape).toMatchObject({ kind: 'circle', radius: 24 });
      world.movePlayer(1, x, 0);
      expect([until(world, 'died').id, hpOf(world)]).toEqual([0, hp]);
    }
  });

  it("the shielder's barrier takes the first 40 damage for each ally", () => {
    const world = open('shielder');
    run(world, 4.5);
    for (const id of world.ids()) world.damage(id, 50);
    expect(world.ids().map((id) => world.enemy(id).hp)).toEqual([70, 50, 50, 50]);
  });

  it('the healer mends the ally that is hurt worst', () => {
    const world = open('healer');
    world.damage(1, 20);
    world.damage(2, 100);
    expect(until(world, 'healed')).toMatchObject({ id: 2, hp: 100 });
  });

  it('the necromancer stops at six skeletons, says why, and takes them with it', () => {
    const world = open('necromancer');
    world.updatePlayer(1, { hp: Infinity });
    run(world, 20);
    expect(typesIn(world)).toEqual(['necromancer', ...Array(6).fill('skeleton')]);
    expect(world.explain(0).skills).toMatchObject([{ id: 'raise', state: 'condition' }]);
    world.damage(0, 999);
    expect(world.count).toBe(0);
  });

  it('the frost mage freezes a player, unless a hit breaks its cast', () => {
    const world = open('frost-mage');
    until(world, 'telegraphed');
    world.damage(0, 1, { by: 1 });
    expect(ofKind(run(world, 2), 'interrupted')).toMatchObject([{ ability: 'blizzard' }]);
    expect(hpOf(world)).toBe(200);
    until(world, 'fired');
    expect(world.player(1)).toMatchObject({ hp: 185, speedFactor: 0, statuses: [{ kind: 'frozen' }] });
  });

  it('the poison trail stacks up on a player who steps where the slug has been', () => {
    const world = open('poison-trail');
    run(world, 3);
    expect(hpOf(world)).toBe(200);
    world.damage(0, 999);
    world.movePlayer(1, 70, 0);
    run(world, 2);
    expect(world.player(1).statuses).toMatchObject([{ kind: 'poison', stacks: 3 }]);
    expect(hpOf(world)).toBeLessThan(195);
  });

  it('the vampire appears behind the player, and gains what its bite takes', () => {
    const world = open('vampire');
    world.damage(0, 100);
    expect(until(world, 'teleported').x).toBeLessThan(0);
    until(world, 'playerHit');
    expect([hpOf(world), world.enemy(0).hp]).toEqual([188, 112]);
  });

  it('the thorned elite is larger and tougher than its kind, and returns half of a hit', () => {
    const world = open('thorns');
    world.step();
    expect(world.enemy(0)).toMatchObject({ affixes: ['thorned'], maxHp: 120, radius: 4.5 });
    for (const id of [0, 1]) world.damage(id, 20, { by: 1 });
    expect(hpOf(world)).toBe(190);
  });

  it('the mimic lies still until it is hit, then hunts, and respawns in disguise', () => {
    const world = open('mimic');
    run(world, 5);
    expect(world.enemy(0)).toMatchObject({ type: 'mushroom', x: 50 });
    world.damage(0, 10, { by: 1 });
    expect(until(world, 'playerHit').id).toBe(0);
    expect(world.enemy(0)).toMatchObject({ type: 'mimic', hp: 150 });
    world.damage(0, 999);
    expect(until(world, 'spawned').type).toBe('mushroom');
  });

  it('the egg hatches after five seconds, unless it is broken first', () => {
    const [left, broken] = [open('egg'), open('egg')];
    for (const world of [left, broken]) run(world, 4.8);
    broken.damage(0, 50);
    for (const world of [left, broken]) run(world, 0.4);
    expect([typesIn(left), typesIn(broken)]).toEqual([Array(4).fill('hatchling'), []]);
  });

  it('the puller drags the player right up to itself', () => {
    const world = open('puller');
    const { dx, dy, seconds } = until(world, 'pushed');
    expect([distance({ x: dx, y: dy }, world.enemy(0)) <= 8, dx > 50, seconds]).toEqual([true, true, 0.3]);
  });

  it('the boss has other skills in each phase, and enrages after a minute', () => {
    const world = open('boss');
    world.updatePlayer(1, { hp: Infinity });
    const used = [0, 250, 200].map((damage) => {
      world.damage(0, damage, { by: 1 });
      return [...new Set(ofKind(run(world, 15, 0.05), 'fired').map(({ ability }) => ability))].sort();
    });
    expect(used).toEqual([['volley'], ['cleave', 'guards'], ['cleave', 'meteor', 'volley']]);
    expect(ofKind(run(world, 14, 0.05), 'signalled')).toEqual([]);
    expect(until(world, 'signalled').name).toBe('enraged');
    expect(
      Math.min(
        ...ofKind(run(world, 6), 'playerHit').flatMap(({ skill, amount }) => (skill === 'meteor' ? amount : [])),
      ),
    ).toBe(90);
  });
});

describe('patterns', () => {
  it('the spiral turns by the same angle with each volley', () => {
    const world = open('spiral');
    until(world, 'fired');
    run(world, 0.45);
    const angles = shotsOf(world).flatMap(({ angle }, at) => (at % 4 === 0 ? angle : []));
    const turns = angles.slice(1).map((angle, at) => (angle - angles[at] + 2 * Math.PI) % (2 * Math.PI));
    expect(turns).toEqual(Array(4).fill(expect.closeTo(0.2)));
  });

  it('homing shots turn round to reach a player who is behind the gun', () => {
    const world = open('homing');
    until(world, 'fired');
    world.movePlayer(1, 180, 0);
    expect(ofKind(run(world, 2.9), 'playerHit')[0]).toMatchObject({ skill: 'seekers' });
  });

  it('the splitting shell becomes twelve shots, short of the player', () => {
    const world = open('splitting');
    until(world, 'fired');
    expect(world.shots.count).toBe(1);
    run(world, 1.25);
    expect(shotsOf(world).map(({ x }) => Math.round(x / 20))).toEqual(Array(12).fill(2));
  });

  it('the laser sweeps round to a player who has stepped aside, and hits once', () => {
    const world = open('laser');
    until(world, 'telegraphed');
    world.movePlayer(1, 70, -60);
    expect(ofKind(run(world, 2), 'playerHit')).toEqual([]);
    expect(ofKind(run(world, 2), 'playerHit')).toMatchObject([{ skill: 'beam', amount: 25 }]);
  });
});

describe('weapons', () => {
  it('the wand hits the nearest foe, for the player', () => {
    const { world, ids } = range('wand', [60, 0], [0, 30]);
    expect(until(world, 'damaged')).toMatchObject({ id: ids[1], amount: 12, by: 1, skill: 'wand' });
  });

  it('the aura goes with the player, and hurts all inside twice a second', () => {
    const { world, ids } = range('aura', [15, 0], [-15, 0], [60, 0]);
    run(world, 1.2);
    expect(hitIds(run(world, 1))).toEqual([ids[0], ids[1], ids[0], ids[1]]);
    world.movePlayer(1, 45, 0);
    expect(hitIds(run(world, 0.5))).toEqual([ids[2]]);
  });

  it('the blades keep their distance from a moving player, and cut only what is on their ring', () => {
    const { world, ids } = range('orbit', [116, 0], [100, 7]);
    run(world, 2.1);
    world.movePlayer(1, 100, 0);
    expect(new Set(hitIds(run(world, 1)))).toEqual(new Set([ids[0]]));
    expect(shotsOf(world).map((shot) => distance(shot, world.player(1)))).toEqual(Array(3).fill(expect.closeTo(16)));
  });

  it('the spear hits four in a row, and not the fifth', () => {
    const { world, ids } = range('piercing', [20, 0], [30, 0], [40, 0], [50, 0], [60, 0]);
    expect(hitIds(run(world, 1.9))).toEqual(ids.slice(0, 4));
  });

  it('the lightning leaps round corners to five foes, and stuns them', () => {
    const { world, ids } = range('chain', [20, 0], [20, 15], [5, 25], [-10, 25], [-25, 20], [-45, 20]);
    expect(hitIds(run(world, 1.55))).toEqual(ids.slice(0, 5));
    expect(kindsOf(world.enemy(ids[4]))).toEqual(['stun']);
  });
});

describe('sides', () => {
  it('the pet kills for its owner, and keeps up with the owner', () => {
    const world = open('pet');
    const death = until(world, 'died');
    expect(world.enemy(death.byEnemy)).toMatchObject({ type: 'hound', owner: 1 });
    expect(death).toMatchObject({ type: 'rat', by: 1, xpFor: [{ player: 1, xp: 3 }] });
    for (const { id } of world.residents()) world.removeSpawn(id);
    world.movePlayer(1, -150, 0);
    run(world, 4);
    expect(typesIn(world)).toEqual(['hound']);
    expect(distance(world.enemy(death.byEnemy), world.player(1))).toBeLessThan(40);
  });

  it('the turret kills rats and is bitten by them, but the player cannot hurt it', () => {
    const world = open('turret');
    expect(world.damage(0, 5, { by: 1 })).toBe('immune');
    const events = run(world, 12);
    expect(ofKind(events, 'died')[0]).toMatchObject({ type: 'rat', byEnemy: 0, skill: 'cannon', xpFor: [] });
    expect(hitIds(events)).toContain(0);
  });

  it('a charmed thug fights the others, and then comes back to their side', () => {
    const world = open('charm');
    const { id } = until(world, 'statusAdded');
    expect(world.enemy(id).faction).toBe('players');
    expect(ofKind(run(world, 4.1), 'damaged').map(({ byEnemy }) => byEnemy)).toContain(id);
    expect(world.enemy(id).faction).toBe('enemies');
  });

  it('the escort stays by the queen on her patrol, and dies with her', () => {
    const world = open('escort');
    run(world, 4);
    const [queen, ...drones] = world.ids().map((id) => world.enemy(id));
    expect(queen.y).toBeGreaterThan(20);
    expect(drones.map((drone) => distance(drone, queen) < 40)).toEqual([true, true, true]);
    world.damage(0, 999);
    expect(world.count).toBe(0);
  });

  it('the two packs kill each other, and leave the player alone', () => {
    const world = open('war');
    const events = run(world, 15);
    expect(new Set(ofKind(events, 'died').map(({ type }) => type))).toEqual(new Set(['beetle', 'bee']));
    expect(hpOf(world)).toBe(200);
  });
});

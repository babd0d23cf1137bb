import fc from 'fast-check';
import { createWorld, definePack } from 'mobwright';
import { meadow } from 'mobwright/packs';
import { describe, expect, test } from 'vitest';
import { ofKind, spawnOne } from '../support/world.js';
import { DT, field, join, play, slay } from './field.js';

/** The drops of many kills by player 1. */
function farm(world, type, kills) {
  return Array.from({ length: kills }, () => slay(world, spawnOne(world, type), 1).drops);
}

/** Passes within four standard deviations. */
function expectRate(hauls, holds, chance) {
  const expected = hauls.length * chance;
  expect(Math.abs(hauls.filter(holds).length - expected)).toBeLessThanOrEqual(4 * Math.sqrt(expected * (1 - chance)));
}

const holding = (id) => (drops) => drops.some(({ item }) => item === id);

function raid(combat, wolf = {}) {
  const world = field({ wolf: { hp: 100, xp: 10, ...wolf } }, [{}], { combat });
  for (const player of [1, 2, 3]) join(world, player, 50);
  return world;
}

describe('death', () => {
  test('three killing swings in one step are one death, which releases everybody silently', () => {
    const world = raid({}, { hp: 1 });
    for (const player of [3, 2, 1]) world.startAttack(player, 0);
    expect(play(world, DT)).toMatchObject([
      { kind: 'damaged', hp: 0 },
      { kind: 'died', by: 1 },
    ]);
    expect(world.damage(0, 5, { by: 2 })).toBe('gone');
    expect(play(world, 15).map(({ kind }) => kind)).toEqual(['spawned']);
    expect(world.enemy(0)).toMatchObject({ hp: 1, engagedBy: [] });
  });

  test('an enemy spawned with no rewards pays nothing', () => {
    const world = raid({}, { drops: [{ item: 'pelt', chance: 1 }] });
    const id = spawnOne(world, 'wolf', 0, 0, { rewards: false });
    expect(slay(world, id, 1)).toMatchObject({ xp: 0, xpFor: [], drops: [] });
  });
});

describe('drops', () => {
  test.each(meadow.types.map((type) => [type.id, type]))('a %s drops each row at its own rate', (id, type) => {
    const world = createWorld(definePack({ ...meadow.source, spawns: [] }), { seed: id });
    join(world, 1);
    const hauls = farm(world, id, 4000);
    for (const { item, chance, quantity } of type.drops) {
      expectRate(hauls, holding(item), chance);
      const amounts = hauls.flat().flatMap((drop) => (drop.item === item ? [drop.quantity] : []));
      expect([Math.min(...amounts), Math.max(...amounts)]).toEqual(quantity);
    }
    const [first, second] = type.drops;
    const both = (drops) => holding(first.item)(drops) && holding(second.item)(drops);
    expectRate(hauls, both, first.chance * second.chance);
    const nothing = type.drops.reduce((chance, drop) => chance * (1 - drop.chance), 1);
    expectRate(hauls, (drops) => drops.length === 0, nothing);
  });

  test('an item may repeat, and a chance of 0 never comes up', () => {
    const drops = [1, 0, 1].map((chance) => ({ item: 7, chance }));
    expect(slay(raid({}, { drops }), 0, 1).drops).toEqual([
      { item: '7', quantity: 1 },
      { item: '7', quantity: 1 },
    ]);
  });

  test('`oneOf` rolls in order and stops at the first success', () => {
    const oneOf = ['a', 'b', 'c'].map((item) => ({ item, chance: 0.5 }));
    const hauls = farm(raid({}, { drops: [{ oneOf }] }), 'wolf', 3000);
    expect(Math.max(...hauls.map((drops) => drops.length))).toBe(1);
    expectRate(hauls, holding('a'), 0.5);
    expectRate(hauls, holding('b'), 0.25);
    expectRate(hauls, holding('c'), 0.125);
  });

  test.each([
    [0, 0],
    [2, 0.4],
    [9, 1],
  ])('a drop rate of %d makes one in five a chance of %d', (dropRate, chance) => {
    const world = raid({}, { drops: [{ item: 'a', chance: 0.2 }] });
    world.updatePlayer(1, { dropRate });
    expectRate(farm(world, 'wolf', 2000), holding('a'), chance);
  });

  test("the drop rate is the owner's, not the killer's", () => {
    const world = raid({ lootOwner: 'first-hit' }, { drops: [{ item: 'a', chance: 1 }] });
    world.updatePlayer(1, { dropRate: 0 });
    world.damage(0, 1, { by: 1 });
    expect(slay(world, 0, 2).drops).toEqual([]);
  });

  test('a quantity that comes up 0 is no drop', () => {
    const world = field({ wolf: { drops: [{ item: 'fang', chance: 1, quantity: [0, 1] }] } }, []);
    join(world, 1);
    const hauls = farm(world, 'wolf', 40).map((drops) => drops.map(({ quantity }) => quantity).join());
    expect(new Set(hauls)).toEqual(new Set(['', '1']));
  });
});

describe('who is paid', () => {
  function wound(lootOwner) {
    const world = raid({ lootOwner });
    world.damage(0, 10, { by: 2 });
    world.damage(0, 60, { by: 3 });
    return world;
  }

  test.each([
    ['killer', 1],
    ['first-hit', 2],
    ['most-damage', 3],
  ])('the %s is player %d, overkill aside', (lootOwner, player) => {
    expect(slay(wound(lootOwner), 0, 1)).toMatchObject({
      by: 1,
      lootFor: player,
      xpFor: [{ player, xp: 10 }],
      contributors: [
        { player: 2, damage: 10 },
        { player: 3, damage: 60 },
        { player: 1, damage: 30 },
      ],
    });
  });

  test.each([
    ['first-hit', 2, 3],
    ['most-damage', 3, 1],
  ])('leaving gives up a claim as %s, and coming back does not restore it', (lootOwner, leaver, heir) => {
    const world = wound(lootOwner);
    world.removePlayer(leaver);
    join(world, leaver);
    expect(slay(world, 0, 1).lootFor).toBe(heir);
  });

  test('dying keeps a claim', () => {
    const world = wound('most-damage');
    world.updatePlayer(3, { hp: 0 });
    expect(slay(world, 0, 1).lootFor).toBe(3);
  });

  test.each([undefined, 1])('when the killer is %s, absent, the last player to hurt it is paid', (killer) => {
    const world = wound('killer');
    world.damage(0, 1, { by: 2 });
    world.damage(0, 1, { by: 1 });
    world.removePlayer(1);
    expect(slay(world, 0, killer).lootFor).toBe(2);
  });

  test('a burn pays whoever lit it, unless they have left since', () => {
    for (const leaves of [false, true]) {
      const world = wound('killer');
      world.applyStatus(0, { kind: 'burn', perSecond: 30, seconds: 5, by: 1 });
      if (leaves) {
        world.removePlayer(1);
        join(world, 1);
      }
      expect(ofKind(play(world, 2), 'died')).toMatchObject([{ lootFor: leaves ? 3 : 1 }]);
    }
  });

  test('a hit of 0 claims nothing, and with no claim nobody is paid', () => {
    const world = raid({ lootOwner: 'first-hit', xpShare: 'damage' });
    world.damage(0, 0, { by: 1 });
    const died = slay(world, 0);
    expect([died.lootFor, died.xpFor]).toEqual([undefined, []]);
  });

  test('shared XP is whole, within a point of each share, and adds up exactly', () => {
    const hits = fc.array(fc.double({ min: 0.001, max: 1000, noNaN: true }), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(fc.nat(100_000), hits, (xp, amounts) => {
        const world = field({ wolf: { hp: 1e6, xp } }, [{}], { combat: { xpShare: 'damage' } });
        amounts.forEach((amount, player) => {
          join(world, player);
          world.damage(0, amount, { by: player });
        });
        const { xpFor } = slay(world, 0);
        const total = amounts.reduce((sum, amount) => sum + amount);
        expect(xpFor.reduce((sum, share) => sum + share.xp, 0)).toBe(xp);
        for (const share of xpFor) {
          expect(Number.isInteger(share.xp)).toBe(true);
          expect(Math.abs(share.xp - (xp * amounts[share.player]) / total)).toBeLessThan(1);
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test.each([
    ['the largest remainder', { 3: 61, 2: 27, 1: 12 }, { 3: 6, 2: 3, 1: 1 }],
    ['the largest remainders', { 3: 18, 2: 63, 1: 19 }, { 3: 2, 2: 6, 1: 2 }],
    ['the lowest id of equal remainders', { 3: 25, 2: 25, 1: 50 }, { 3: 2, 2: 3, 1: 5 }],
  ])('the odd points of shared XP go to %s', (_, dealt, paid) => {
    const world = raid({ xpShare: 'damage' });
    for (const by of [3, 2, 1]) world.damage(0, dealt[by], { by });
    const [{ xpFor }] = ofKind(world.drainEvents(), 'died');
    expect(Object.fromEntries(xpFor.map(({ player, xp }) => [player, xp]))).toEqual(paid);
  });
});

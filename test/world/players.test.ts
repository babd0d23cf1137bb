import { describe, expect, it } from 'vitest';
import { emptyWorld, ofKind, run, spawnOne } from '../support/world.js';

const rat = { hp: 1000, damage: 10 };

function withPlayer(stats = {}, rest = {}) {
  const world = emptyWorld({ rat }, rest);
  world.addPlayer({ id: 1, x: 0, y: 0, ...stats });
  return world;
}

describe('a player', () => {
  it('starts with the defaults, the pack’s, and its own stats on top', () => {
    const data = { hat: 'tall' };
    const world = emptyWorld({ rat }, { player: { speed: 80, start: { x: 1, y: 2, z: 3 } } });
    world.addPlayer({ id: 'a', aspd: 190, data });
    expect(world.player('a')).toMatchObject({ x: 1, y: 2, z: 3, hp: 100, maxHp: 100, radius: 1, speed: 80 });
    expect(world.player('a')).toMatchObject({ damage: 1, defense: 0, attackRange: 150, attackInterval: 0.5 });
    expect(world.player('a')).toMatchObject({ immunity: 0.5, regen: 0, dropRate: 1, targetable: true });
    expect(world.player('a').data).toBe(data);
  });

  it('is named by a number or by any string', () => {
    const world = withPlayer();
    for (const id of ['__proto__', '1', 0, '']) world.addPlayer({ id, x: 900, y: 0 });
    expect(world.players()).toEqual([0, 1, '', '1', '__proto__']);
    world.damage(spawnOne(world, 'rat'), Infinity, { by: 0 });
    expect(ofKind(world.drainEvents(), 'died')).toMatchObject([{ by: 0, lootFor: 0 }]);
  });

  it('moves, and keeps its height unless given one', () => {
    const world = withPlayer({ z: 5 });
    world.movePlayer(1, 3, 4);
    expect(world.player(1)).toMatchObject({ x: 3, y: 4, z: 5 });
    world.movePlayer(1, 3, 4, 0);
    expect(world.player(1).z).toBe(0);
  });

  it('never has more than maxHp', () => {
    const world = withPlayer({ hp: 30, maxHp: 50 });
    const hp = [
      () => world.healPlayer(1, 5),
      () => world.healPlayer(1, 99),
      () => world.updatePlayer(1, { maxHp: 20 }),
    ];
    expect(hp.map((command) => command() ?? world.player(1).hp)).toEqual([35, 50, 20]);
    world.updatePlayer(1, { hp: 70 });
    expect(world.player(1).hp).toBe(20);
  });

  it.each([
    ['damage', (world) => world.damagePlayer(1, 100)],
    ['hp: 0', (world) => world.updatePlayer(1, { hp: 0 })],
  ])('dies once by %s, cannot be healed, and is revived at full HP', (_, kill) => {
    const world = withPlayer();
    kill(world);
    kill(world);
    world.healPlayer(1, 50);
    expect([world.drainEvents(), world.player(1).hp]).toEqual([[{ kind: 'playerDied', tick: 0, player: 1 }], 0]);
    world.revivePlayer(1);
    expect(world.player(1)).toMatchObject({ alive: true, hp: 100 });
  });

  it('with endless HP, from the start or from later on, reports hits and lives', () => {
    const later = withPlayer();
    later.updatePlayer(1, { hp: Infinity });
    for (const world of [withPlayer({ hp: Infinity, regen: 1 }), later]) {
      spawnOne(world, 'rat');
      expect(ofKind(run(world, 10), 'playerHit')).toMatchObject(Array(20).fill({ amount: 10, hp: Infinity }));
    }
  });

  it('regenerates after 5 s with no hit either way', () => {
    const world = withPlayer({ regen: 2 });
    const hpAfter = (seconds) => run(world, seconds) && world.player(1).hp;
    world.damagePlayer(1, 50);
    expect([hpAfter(5), hpAfter(1)]).toEqual([50, 52].map((hp) => expect.closeTo(hp, 6)));
    world.damage(spawnOne(world, 'rat', 500), 1, { by: 1 });
    expect([hpAfter(6), hpAfter(60)]).toEqual([expect.closeTo(54, 6), 100]);
  });

  it('may still be named in by, stopAttack and removePlayer after leaving, and may come back', () => {
    const world = withPlayer();
    const id = spawnOne(world, 'rat');
    world.removePlayer(1);
    world.removePlayer(1);
    world.stopAttack(1);
    expect([world.damage(id, 1, { by: 1 }), world.player(1)]).toEqual(['hit', undefined]);
    expect(() => world.movePlayer(1, 0, 0)).toThrow(/unknown player/);
    world.addPlayer({ id: 1 });
    expect(ofKind(run(world, 0.1), 'playerHit')).toHaveLength(1);
  });

  it('among hundreds who jump about, is hunted by exactly those nearest to it', () => {
    const world = emptyWorld({ rat });
    const scatter = (n, salt) => ((n + 1) * salt) % 1009;
    for (let id = 0; id < 300; id++) world.addPlayer({ id });
    for (let n = 0; n < 100; n++) spawnOne(world, 'rat', 10 * n, scatter(n, 577));
    for (const salt of [271, 613]) {
      for (let id = 0; id < 300; id++) world.movePlayer(id, scatter(id, salt), scatter(id, 89));
      world.step(0);
      const players = world.players().map((id) => world.player(id));
      for (const { x, y, target } of world.ids().map((id) => world.enemy(id))) {
        const squares = players.map((player) => (player.x - x) ** 2 + (player.y - y) ** 2);
        expect(target).toBe(squares.indexOf(Math.min(...squares)));
      }
    }
  });

  it('whom the game kills dies with no enemy named', () => {
    const world = withPlayer();
    world.damagePlayer(1, 100);
    expect(world.drainEvents()).toStrictEqual([{ kind: 'playerDied', tick: 0, player: 1 }]);
  });

  it('who comes or goes changes at once the targets of their own hunters, and no others', () => {
    const world = emptyWorld({ rat });
    const targets = () => world.ids().map((id) => world.enemy(id).target);
    for (const id of [1, 2, 4, 5]) world.addPlayer({ id, x: 100 * id, y: 0 });
    for (const id of [1, 2, 4, 5]) spawnOne(world, 'rat', 100 * id + 10, 0);
    world.addPlayer({ id: 3, x: 9000, y: 0 });
    expect(targets()).toEqual([1, 2, 4, 5]);
    world.removePlayer(3);
    expect(targets()).toEqual([1, 2, 4, 5]);
    world.removePlayer(2);
    expect(targets()).toEqual([1, 1, 4, 5]);
  });

  it('who never came is a mistake in `by`, however often others come and go, until 10,000 have left', () => {
    const world = withPlayer();
    const visit = (id) => {
      world.addPlayer({ id });
      world.removePlayer(id);
    };
    const naming = (by) => () => world.damage(0, 1, { by });
    for (let id = 2; id <= 10_001; id++) {
      visit(id);
      if (id < 100) visit(id);
    }
    expect(naming(2)).not.toThrow();
    expect(naming('stranger')).toThrow('unknown player');
    visit(10_002);
    visit(10_003);
    for (const by of [2, 10_003, 'stranger']) expect(naming(by)).not.toThrow();
  });
});

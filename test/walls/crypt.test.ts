import { createWorld } from 'mobwright';
import { crypt } from 'mobwright/packs';
import { expect, test } from 'vitest';
import { distance, ofKind, run } from '../support/world.js';
import { inWall } from './maps.js';

const play = (world, seconds) => run(world, seconds, 1 / crypt.tickRate);
const all = (world, type) => world.ids().filter((id) => world.enemy(id).type === type);

function enter(x, y, stats = { hp: Infinity }) {
  const world = createWorld(crypt, { seed: 1 });
  world.addPlayer({ id: 1, x, y, ...stats });
  return world;
}

test('nothing troubles a player who waits at the start, and a route leads from there to every monster', () => {
  const world = enter(crypt.player.start.x, crypt.player.start.y);
  expect(ofKind(play(world, 300), 'playerHit')).toEqual([]);
  expect(world.ids().filter((id) => world.enemy(id).target)).toEqual([]);
  for (const id of world.ids()) {
    world.addThreat(id, 1, 1);
    expect(world.explain(id).threat).toMatchObject([{ reachable: true }]);
  }
});

test('every type has a colour of its own, and no spawn is in a wall', () => {
  const world = createWorld(crypt);
  expect(new Set(crypt.types.map(({ data }) => data.color.match(/^#[0-9a-f]{6}$/)[0])).size).toBe(crypt.types.length);
  expect(crypt.spawns.filter((spawn) => inWall(world, spawn))).toEqual([]);
});

test('each sentry visits every point of its patrol', () => {
  const world = createWorld(crypt);
  const ahead = crypt.spawns.filter(({ patrol }) => patrol).map(({ patrol }) => [...patrol, ...patrol]);
  const sentries = all(world, 'sentry');
  while (world.time < 60) {
    world.step();
    sentries.forEach((id, index) => {
      const [x, y] = ahead[index][0] ?? [];
      if (distance(world.enemy(id), { x, y }) < 20) ahead[index].shift();
    });
  }
  expect(ahead).toEqual([[], [], []]);
});

test('the chapel fights as one, and its acolyte heals the wounded', () => {
  const world = enter(2350, 350);
  const pack = [...all(world, 'zealot'), ...all(world, 'acolyte')];
  world.damage(pack[0], 80, { by: 1 });
  expect(pack.map((id) => world.enemy(id).target)).toEqual([1, 1, 1]);
  expect(ofKind(play(world, 2), 'healed')).toMatchObject([{ id: pack[0], hp: 89 }]);
});

test.each([1, 2, 3, 4, 5])('the wounded robber runs to the camp and brings the thugs (seed %i)', (seed) => {
  const world = createWorld(crypt, { seed });
  play(world, 10);
  world.addPlayer({ id: 1, x: 350, y: 880, hp: Infinity });
  const [robber] = all(world, 'robber');
  const targets = () => all(world, 'thug').map((id) => world.enemy(id).target);
  world.startAttack(1, robber);
  while (ofKind(play(world, 0.05), 'signalled').length === 0 && world.time < 20);
  expect(targets()).toEqual([undefined, undefined]);
  play(world, 3);
  expect(distance(world.enemy(robber), world.player(1))).toBeGreaterThan(400);
  expect(targets()).toContain(1);
});

test('a hexer shoots from afar, and comes round a pillar to do so', () => {
  const world = enter(2750, 1050);
  const [hexer, other] = all(world, 'hexer');
  world.despawn(other);
  world.teleport(hexer, 3150, 1050);
  expect(world.canSee(3150, 1050, 2750, 1050)).toBe(false);
  world.damage(hexer, 1, { by: 1 });
  expect(ofKind(play(world, 6), 'playerHit')).toContainEqual(expect.objectContaining({ id: hexer, cause: 'shot' }));
  expect(distance(world.enemy(hexer), world.player(1))).toBeGreaterThan(200);
});

test('the king raises adds, then shoots, and shutting the tomb resets him and takes the adds', () => {
  const world = enter(1550, 1900);
  const [king] = all(world, 'king');
  world.damage(king, 310, { by: 1 });
  expect(ofKind(play(world, 10), 'phaseChanged')).toMatchObject([{ id: king, phase: 1 }]);
  expect(all(world, 'bonelet')).toHaveLength(2);
  world.damage(king, 350, { by: 1 });
  const used = ofKind(play(world, 12), 'fired').map(({ ability }) => ability);
  expect(used).toEqual(expect.arrayContaining(['melee', 'shockwave', 'shot']));

  world.movePlayer(1, 1550, 1550);
  world.setBlocked(15, 16, true);
  play(world, 8);
  expect(world.enemy(king)).toMatchObject({ hp: 1000, phase: 0, state: 'idle' });
  expect(all(world, 'bonelet')).toEqual([]);
});

test('a player who fights the king toe to toe falls, and two bring him down and get his treasure', () => {
  const fight = (players) => {
    const world = createWorld(crypt, { seed: 1 });
    const [king] = all(world, 'king');
    for (const id of players) {
      world.addPlayer({ id, x: 1500 + 30 * id, y: 2050 });
      world.startAttack(id, king);
    }
    return ofKind(play(world, 60), 'died').filter(({ id }) => id === king);
  };
  expect(fight([1])).toEqual([]);
  const [{ drops, xpFor }] = fight([1, 2]);
  expect(drops.map(({ item }) => item)).toEqual(['coin', expect.stringMatching(/crown|sceptre/)]);
  expect(xpFor).toHaveLength(2);
});

import { createWorld, defineBehavior } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { lost, lostBy, ofKind, packOf, run, scene, seconds, spawnOne } from '../skills/scene.js';

const ENEMIES = {
  wolf: { hp: 40, behavior: 'melee', speed: 60, damage: 10, attackRange: 5, aggroRange: 30, aggro: 'aggressive' },
  zombie: { hp: 40, speed: 60, damage: 3 },
  sheep: { hp: 40, speed: 60, aggro: 'never' },
  post: { hp: 30, faction: 'players', aggro: 'never' },
};
/** A wall across x = 50, from y = -50 to 50, and a sealed cell at (105, 105). */
const grid = {
  cell: 10,
  x: 50,
  y: -50,
  rows: [...Array(10).fill('#......'), ...Array(4).fill('.......'), '....###', '....#.#', '....###'],
};
const make = (rest = {}) => scene(ENEMIES, { grid, ...rest }, { player: { x: -900 } });
const ends = (events) => events.filter(({ kind }) => kind === 'arrived' || kind === 'orderFailed');

describe('an order', () => {
  it.each(Object.keys(ENEMIES).slice(0, 3))('walks a %s round a wall, at full speed', (type) => {
    const world = make();
    const id = spawnOne(world, type);
    world.order(id, { kind: 'walk', x: 100, y: 0 });
    const events = [];
    while (ends(events).length === 0 && world.time < 9) events.push(...run(world, 1 / 60));
    expect(ends(events)).toMatchObject([{ kind: 'arrived', id, order: 'walk' }]);
    expect([world.enemy(id).x, world.enemy(id).order, world.time < 3.5]).toEqual([
      expect.closeTo(100, -0.5),
      undefined,
      true,
    ]);
  });

  it('ends for all of a crowd that is sent to one point', () => {
    const world = make();
    const { ids } = world.spawn(Array.from({ length: 60 }, (_, at) => ({ type: 'sheep', x: -at, y: 0 })));
    for (const id of ids) world.order(id, { kind: 'walk', x: 0, y: 80 });
    expect(ends(run(world, 20)).map(({ kind }) => kind)).toEqual(Array(60).fill('arrived'));
  });

  it.each([
    [105, 105],
    [55, 0],
  ])('fails with no way to (%i, %i)', (x, y) => {
    const world = make();
    world.order(spawnOne(world, 'wolf'), { kind: 'walk', x, y });
    expect(ends(run(world, 1))).toMatchObject([{ kind: 'orderFailed', reason: 'unreachable' }]);
  });

  it.each([
    [false, 1],
    [true, 0],
  ])('with fight %s leaves %i posts standing on its way', (fight, left) => {
    const world = make();
    spawnOne(world, 'post', 4, 100);
    world.order(spawnOne(world, 'wolf'), { kind: 'walk', x: 0, y: 200, fight });
    expect([ends(run(world, 12)).map(({ kind }) => kind), world.ids({ type: 'post' }).length]).toEqual([
      ['arrived'],
      left,
    ]);
  });

  it('attacks one foe, past a nearer one, until it is dead', () => {
    const world = make();
    const [near, far, id] = [spawnOne(world, 'post', 8, 0), spawnOne(world, 'post', 0, 400), spawnOne(world, 'wolf')];
    world.order(id, { kind: 'attack', enemy: far });
    expect(ends(run(world, 12))).toMatchObject([{ kind: 'arrived', order: 'attack' }]);
    expect([world.enemy(far), lostBy(world, near)]).toEqual([undefined, 0]);
  });

  it('follows until its leader is gone', () => {
    const world = make();
    const [leader, id] = [spawnOne(world, 'sheep', 100, 0), spawnOne(world, 'sheep')];
    world.order(id, { kind: 'follow', enemy: leader });
    run(world, 5);
    expect([world.inCircle(100, 0, 6), world.enemy(id).order]).toEqual([
      [leader, id],
      { kind: 'follow', enemy: leader },
    ]);
    world.despawn(leader);
    expect(ends(run(world, 1))).toMatchObject([{ kind: 'orderFailed', reason: 'target-gone' }]);
  });

  it('holds its ground but still strikes, until it is lifted', () => {
    const world = make();
    const [wolf, zombie] = [spawnOne(world, 'wolf', -896, 0), spawnOne(world, 'zombie', -800, 0)];
    for (const id of [wolf, zombie]) world.order(id, { kind: 'hold' });
    run(world, 2);
    expect([lost(world) > 0, world.enemy(zombie).x]).toEqual([true, -800]);
    world.order(zombie, null);
    run(world, 1);
    expect(world.enemy(zombie).x).toBeLessThan(-850);
  });
});

it('a custom behaviour walks round walls, and its base acts when it does not', () => {
  const errand = defineBehavior({
    name: 'errand',
    base: 'melee',
    memory: { done: false },
    steer({ x, y, memory }, { walkTo }) {
      memory.done ||= Math.abs(x - 100) + Math.abs(y) < 1;
      if (!memory.done) walkTo(100, 0);
    },
  });
  const world = createWorld(
    packOf(
      { page: { hp: 1, behavior: 'errand', speed: 100, aggro: 'always', damage: 5, attackRange: 5 } },
      { grid },
      { behaviors: [errand] },
    ),
  );
  world.addPlayer({ id: 1, x: -20, y: 0 });
  const id = spawnOne(world, 'page');
  const xs = Array.from({ length: 300 }, () => run(world, 1 / 60) && world.enemy(id).x);
  expect([Math.max(...xs) > 99, world.player(1).hp < 100]).toEqual([true, true]);
});

describe('a lane', () => {
  const lanes = {
    east: [
      [0, 0],
      [100, 0],
      [100, -80],
    ],
  };

  it('is walked round walls and out of the leash’s reach, and its walker leaves at the end', () => {
    const world = make({ lanes, leash: { distance: 200 } });
    const [id] = world.spawn([{ type: 'zombie', lane: 'east' }]).ids;
    run(world, 0.5);
    const [later] = world.spawn([{ type: 'zombie', lane: 'east' }]).ids;
    expect([world.farthestAlong('east'), world.farthestAlong({ within: { x: 0, y: 0, radius: 5 } })]).toEqual([
      id,
      later,
    ]);
    const events = run(world, 6).filter((event) => event.id === id);
    expect(events).toMatchObject([
      { kind: 'arrived', lane: 'east' },
      { kind: 'despawned', reason: 'arrived' },
    ]);
  });

  it.each([
    ['zombie', true],
    ['wolf', true],
    ['sheep', false],
  ])('has a %s fight what is in its way: %s', (type, fights) => {
    const world = make({
      lanes: {
        south: [
          [0, 0],
          [0, -300],
        ],
      },
    });
    spawnOne(world, 'post', 1, -100);
    world.spawn([{ type, lane: 'south' }]);
    expect([ends(run(world, 25)).length, world.count]).toEqual([1, fights ? 0 : 1]);
  });

  it('takes waves in a world with no player', () => {
    const world = createWorld(
      packOf(ENEMIES, { lanes, waves: { phases: [{ every: 2, lane: 'east', roster: { wolf: 1 } }] } }),
    );
    expect(ofKind(run(world, 5), 'spawned')).toMatchObject(Array(2).fill({ type: 'wolf', x: 0, y: 0 }));
  });
});

describe('waves', () => {
  it('warn of each arrival and its place, and count the announced toward the minimum', () => {
    const world = scene(ENEMIES, { waves: { warning: 1, phases: [{ count: 0, minimum: 3, roster: { sheep: 1 } }] } });
    const events = run(world, 3);
    const [warned, came] = [ofKind(events, 'spawning'), ofKind(events, 'spawned')];
    expect(came).toMatchObject(warned.map(({ x, y, tick }) => ({ x, y, tick: tick + 60 })));
    expect(came).toHaveLength(3);
  });

  it('wait until the last phase is cleared', () => {
    const phases = [{ roster: { sheep: 1 } }, { at: 2.5, until: 'cleared', roster: { wolf: 1 } }];
    const world = scene(ENEMIES, { waves: { phases } });
    spawnOne(world, 'post', 500, 0);
    expect(seconds(ofKind(run(world, 10), 'wavePhase'))).toEqual([0.02]);
    for (const id of world.ids({ type: 'sheep' })) world.damage(id, 40);
    expect(ofKind(run(world, 0.1), 'wavePhase')).toMatchObject([{ index: 1 }]);
  });

  it('have a director that spends what it earns, and rests when the players are hurt', () => {
    const enemies = {
      rat: { hp: 1, weight: 1, cost: 1, aggro: 'never' },
      ogre: { hp: 1, weight: 1, cost: 9, aggro: 'never' },
    };
    const world = scene(enemies, { affixes: { big: { cost: 5 } }, waves: { director: { credits: 10 } } });
    run(world, 100, 0.5);
    const worth = world
      .ids()
      .reduce((sum, id) => sum + (world.enemy(id).type === 'rat' ? 1 : 9) + 5 * world.enemy(id).affixes.length, 0);
    const { spent, credits } = world.waves.director;
    expect([worth, spent + credits]).toEqual([spent, expect.closeTo(1000, 6)]);
    expect(world.ids({ type: 'ogre' }).length / world.count).toBeCloseTo(0.5, 0.7);
    world.damagePlayer(1, 400);
    expect([ofKind(run(world, 9, 0.5), 'spawned').length, world.waves.director.easing]).toEqual([0, true]);
    expect(ofKind(run(world, 5, 0.5), 'spawned').length).toBeGreaterThan(0);
  });
});

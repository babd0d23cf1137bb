import { readdirSync, readFileSync } from 'node:fs';
import { restoreWorld } from 'mobwright';
import { describe, expect, it } from 'vitest';
import { packFrom } from '../scenes/bestiary.js';
import { readingsOf } from '../scenes/readings.js';
import { ofKind, run } from '../support/world.js';

const FIXTURES = new URL('../fixtures/snapshots/', import.meta.url);
const ELDER = 109;

describe.each(readdirSync(FIXTURES))('the snapshot that release %s stored', (release) => {
  const read = (name) => readFileSync(new URL(`${release}/${name}`, FIXTURES));
  const source = JSON.parse(read('pack.json'));
  const open = () => restoreWorld(packFrom(source), read('world.snapshot'));
  const markedIn = (world) => world.ids().find((id) => world.enemy(id).key === 'marked');

  it('opens whole, as the same pack', () => {
    const world = open();
    const marked = markedIn(world);
    expect(world.count).toBeGreaterThan(40);
    expect(world.ids().map((id) => world.enemy(id))).toMatchObject(JSON.parse(read('enemies.json')));
    expect(world).toMatchObject({ tick: 200, alpha: 0.4, overflow: 'evict-farthest' });
    expect(world.player(1).hp).toBe(Infinity);
    expect(world.player('zoë')).toMatchObject({
      x: 200,
      hp: 67.5,
      level: 7,
      target: marked,
      data: { bag: ['rope', 3] },
    });
    expect(world.enemy(marked)).toMatchObject({ type: 'wolf', hp: 37.5, maxHp: 60, target: 'zoë', engagedBy: ['zoë'] });
    expect(world.explain(marked).timers.stun).toBeCloseTo(4);
    expect(world.explain(ELDER)).toMatchObject({ state: 'dead', key: 'elder' });
    expect(world.canSee(-20, -67, 10, -67)).toBe(true);
  });

  it('keeps running: the fight ends, the waves go on, and the dead return on time', () => {
    const world = open();
    const marked = markedIn(world);
    const events = run(world, 31, 0.05);
    expect(ofKind(events, 'died').find(({ id }) => id === marked)).toMatchObject({ lootFor: 'zoë' });
    expect(ofKind(events, 'spawned').find(({ id }) => id === ELDER).tick).toBe(200 + 30 * 20);
    expect(ofKind(events, 'spawned').length).toBeGreaterThan(100);
  });

  it('takes a patch', () => {
    const pack = packFrom({ ...source, enemies: { ...source.enemies, wolf: { ...source.enemies.wolf, hp: 120 } } });
    const world = restoreWorld(pack, read('world.snapshot'), { allowPackChange: true });
    expect(world.enemy(markedIn(world))).toMatchObject({ hp: 75, maxHp: 120 });
  });
});

const IN_FIGHTS = new URL('../fixtures/snapshots-in-fights/', import.meta.url);

describe.each(readdirSync(IN_FIGHTS))('the snapshot that release %s took among shots, dashes and taunts', (release) => {
  const read = (name) => readFileSync(new URL(`${release}/${name}`, IN_FIGHTS));
  const pack = packFrom(JSON.parse(read('pack.json')));

  it('reads as it did in that release', () => {
    expect(readingsOf(restoreWorld(pack, read('world.snapshot')))).toMatchObject(JSON.parse(read('readings.json')));
  });

  it("plays on the same once it has been saved in today's format", () => {
    const world = restoreWorld(pack, read('world.snapshot'));
    const copy = restoreWorld(pack, world.snapshot());
    expect(run(copy, 5, 0.05)).toEqual(run(world, 5, 0.05));
    expect(copy.hash()).toBe(world.hash());
  });
});

import { arena, meadow } from 'mobwright/packs';
import { describe, expect, it, vi } from 'vitest';
import { fighter } from '../../web/arena/rules/pilots.js';
import { type Pilot, Run } from '../../web/arena/rules/run.js';
import { CREATURES } from '../../web/art/creatures.js';
import { skinsOf } from '../../web/art/skins.js';

// PixiJS, which reads colours for the looks, asks for a `navigator` as it loads. Node 20 has none.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

function play(pilot: Pilot, seed: number, seconds: number) {
  const run = new Run(arena, seed);
  const killedWith = new Set<string>();
  while (!run.outcome && run.world.time < seconds) {
    run.world.advance(0.25, (dt) => run.beforeStep(dt, pilot));
    for (const event of run.drainEvents()) if (event.kind === 'died' && event.tag) killedWith.add(event.tag);
  }
  return { run, killedWith };
}

describe('an arena run', () => {
  it('can be won, after ten minutes, by a pilot who dodges, with five weapons that each kill', () => {
    // Any change to the world's rules reshuffles each run, so no one seed is relied on.
    let { run, killedWith } = play(fighter, 1, 780);
    for (let seed = 2; seed <= 4 && run.outcome !== 'won'; seed++) ({ run, killedWith } = play(fighter, seed, 780));
    expect(run.outcome).toBe('won');
    expect(run.world.time).toBeGreaterThan(600);
    expect(run.level).toBeGreaterThan(30);
    expect(killedWith.size).toBe(5);
  });

  it('is lost within three minutes by one who stands still', () => {
    expect(play({ pick: fighter.pick, direction: () => ({ x: 0, y: 0 }) }, 1, 180).run.outcome).toBe('lost');
  });

  it('is the same for the same seed', () => {
    const [first, again, other] = [5, 5, 6].map((seed) => play(fighter, seed, 10).run.world.hash());
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });
});

describe('looks', () => {
  const many = Array.from({ length: 20 }, (_, at) => ({
    id: `${at}`,
    behavior: 'chase',
    data: { color: 'no colour' },
  }));

  it.each([
    ['arena', arena.types],
    ['meadow', meadow.types],
    ['a pack of twenty chasers', many],
  ])('give each type of %s its own silhouette and colour', (_name, types) => {
    const looks = skinsOf(types);
    expect(new Set(looks.map(({ sprite }) => sprite)).size).toBe(types.length);
    expect(new Set(looks.map(({ color }) => color)).size).toBe(types.length);
  });

  it('draws a creature by its id, wherever it stands in the pack', () => {
    const looks = skinsOf(['wolf', 'bee', 'slime'].map((id) => ({ id, behavior: 'melee' })));
    expect(looks.map(({ sprite }) => sprite)).toEqual([CREATURES.hopper, CREATURES.bee, CREATURES.slime]);
  });
});

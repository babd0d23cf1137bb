import { createWorld, restoreWorld } from 'mobwright';
import { dungeon, survivors } from 'mobwright/games';
import { simulate, study } from 'mobwright/lab';
import { siege } from 'mobwright/packs';
import { record, replay } from 'mobwright/recording';
import { describe, expect, it } from 'vitest';
import { ofKind, run } from '../support/world.js';

const { pack, systems, bot, progressOf } = survivors;

function flying(seed) {
  const world = createWorld(pack, { seed, systems });
  world.addPlayer({ id: 1 });
  const turn = bot(world, 1);
  const flyUntil = (done) => {
    while (!done()) {
      turn(1 / 60);
      world.step();
    }
  };
  return { world, flyUntil };
}

describe('a survivors run', () => {
  it("is won by the lab's bot, which trips the leash, meets the boss, and hurts with five weapons", async () => {
    // Any change to the world's rules reshuffles each run, so no one seed is relied on.
    let result: import('mobwright/lab').DetailedRun;
    for (let seed = 1; seed <= 4 && result?.survival !== null; seed++) {
      [result] = (await study(pack, { systems, bot, seed, duration: 720 })).variants[0].runs;
    }
    expect([result.survival, result.types.BOSS_SENTINEL.killed]).toEqual([null, 1]);
    expect(result.leashed).toBeGreaterThan(0);
    expect(new Set(Object.keys(result.dealtBySkill).map((skill) => skill.split('-')[0])).size).toBe(5);
  });

  it('is lost within three minutes by one who stands still', () => {
    expect(simulate(pack, { systems, bot: 'idle', duration: 180 }).deaths).toBeGreaterThan(0);
  });

  it('takes a choice by signal, and has its gems and weapons in saves and recordings', () => {
    const { world, flyUntil } = flying(5);
    const recorder = record(world);
    flyUntil(() => progressOf(world).offer.length > 0);
    const { offer, ranks } = structuredClone(progressOf(world));
    world.signal('choose', offer[2]);
    const saved = restoreWorld(pack, world.snapshot(), { systems });
    for (const each of [world, saved]) run(each, 2);
    expect(progressOf(world).ranks[offer[2]]).toBe(ranks[offer[2]] + 1);
    expect(progressOf(world).pickups.length).toBeGreaterThan(0);
    const replayed = replay(recorder.bytes(), { systems });
    expect(replayed.difference).toBeUndefined();
    for (const other of [saved, replayed.world]) {
      expect([other.hash(), progressOf(other)]).toEqual([world.hash(), progressOf(world)]);
    }
  });
});

it("the dungeon's hero finds the crypt's king and kills him", async () => {
  const { passed } = await study(dungeon, { bot: 'slay', duration: 180, runs: 3, expect: ['killed[king].min >= 1'] });
  expect(passed).toBe(true);
});

describe('the siege', () => {
  function hold(seconds, towers) {
    const world = createWorld(siege, { seed: 1 });
    world.addPlayer({ id: 1, invulnerable: true });
    world.spawn(towers);
    const events = run(world, seconds, 1 / 15);
    const breaches = ofKind(events, 'arrived').filter(({ lane }) => !lane.endsWith('sally'));
    return { fallen: new Set(ofKind(events, 'died').map(({ type }) => type)), breaches };
  }

  it('has armies that meet, and a gate that falls unless towers are built', () => {
    const bare = hold(210, []);
    expect([...bare.fallen]).toEqual(expect.arrayContaining(['guard', 'raider', 'gate']));
    expect(bare.breaches.length).toBeGreaterThan(0);
    const types = ['mortar', 'ballista', 'frost'];
    const towers = Array.from({ length: 18 }, (_, at) => ({
      type: types[at % 3],
      x: 205 + 14 * (at >> 1),
      y: at % 2 ? 140 : 240,
    }));
    const held = hold(210, towers);
    expect([held.fallen.has('gate'), held.breaches]).toEqual([false, []]);
  });
});

import fc from 'fast-check';
import { createWorld } from 'mobwright';
import { replay as labReplay } from 'mobwright/lab';
import { Playback, record, replay } from 'mobwright/recording';
import { expect, test } from 'vitest';
import { BESTIARY, bestiary, packFrom, walledBestiary, weave } from '../scenes/bestiary.js';
import { diceFrom, randomCall } from '../scenes/random-calls.js';

const patched = packFrom({ ...BESTIARY, enemies: { ...BESTIARY.enemies, rat: { ...BESTIARY.enemies.rat, hp: 55 } } });
const damageFormula = ({ attacker, random }) => ({ amount: attacker.damage * random() + (attacker.data.luck ?? 0) });
const games = fc.record({ seed: fc.nat(), walls: fc.boolean(), formula: fc.boolean(), before: fc.nat(40) });

/** Random calls, rollbacks and pack edits. `hashes[n]` is the hash after the recording's nth step. */
function play({ seed, walls, formula, before }, options) {
  const code = { behaviors: [weave], ...(formula && { damageFormula }) };
  const world = createWorld(walls ? walledBestiary : bestiary, {
    seed,
    kernel: seed % 2 ? 'js' : 'wasm',
    damageFormula: code.damageFormula,
  });
  const dice = diceFrom(seed);
  let saved = world.snapshot();
  const turn = () => {
    randomCall(world, dice);
    if (dice.chance(0.05)) saved = world.snapshot();
    if (dice.chance(0.02)) world.restore(saved, { pack: dice.pick([world.pack, patched, walledBestiary]) });
    const { data } = world.player(dice.pick(world.players()) ?? 0) ?? {};
    if (data) data.luck = dice.below(5);
    world.advance(dice.between(0, 0.1));
  };
  for (let turns = 0; turns < before; turns++) turn();
  const recorder = options && record(world, options);
  const hashes = [world.hash()];
  world.onCommand(({ call }) => call === 'step' && hashes.push(world.hash()));
  for (let turns = 0; turns < 100; turns++) turn();
  world.step();
  return { world, code, hashes, bytes: recorder?.bytes() };
}

test('random play, recorded from mid-game and replayed, has the same hash after every step', () => {
  const property = fc.property(games, (game) => {
    const { bytes, code, hashes } = play(game, {});
    const playback = new Playback(bytes, code);
    const replayed = [playback.world.hash()];
    while (playback.step < playback.recording.steps) {
      playback.next();
      replayed.push(playback.world.hash());
    }
    expect(replayed).toEqual(hashes);
    expect(replay(bytes, code).difference).toBeUndefined();
  });
  fc.assert(property, { seed: 9, numRuns: 10 });
});

test('recording changes neither the results nor the events', () => {
  const game = { seed: 5, walls: true, formula: true, before: 10 };
  const [plain, recorded] = [play(game), play(game, { hashEvery: 1, keepSeconds: 1 })];
  expect(recorded.hashes).toEqual(plain.hashes);
  expect(recorded.world.drainEvents()).toEqual(plain.world.drainEvents());
  expect(labReplay(recorded.bytes, recorded.code).world.hash()).toBe(plain.world.hash());
});

test('seeking in any order, with little memory for keyframes, lands on the recorded state', () => {
  const property = fc.property(games, fc.array(fc.nat(130), { minLength: 8 }), (game, goals) => {
    const { bytes, code, hashes } = play(game, {});
    const playback = new Playback(bytes, { ...code, keyframeBytes: game.walls ? 60_000 : undefined });
    for (const goal of goals) {
      if (goal % 3 === 0) playback.prepare(goal);
      playback.seek(goal);
      expect(playback.world.hash()).toBe(hashes[Math.min(goal, hashes.length - 1)]);
    }
    expect(playback.visibleDifference).toBeUndefined();
  });
  fc.assert(property, { seed: 9, numRuns: 4 });
});

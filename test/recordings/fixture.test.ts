import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { openRecording, Playback, replay } from 'mobwright/recording';
import { describe, expect, it } from 'vitest';
import pack, { damageFormula } from '../scenes/recorded-game.js';

const FIXTURES = new URL('../fixtures/recordings/', import.meta.url);
const code = { behaviors: pack, damageFormula };
const pins = readFileSync(new URL('../determinism/pins.json', import.meta.url));

describe.each(readdirSync(FIXTURES))('the recording that release %s stored', (release) => {
  const read = (name) => readFileSync(new URL(`${release}/${name}`, FIXTURES));
  const sameRules = `${read('pins.sha256')}`.trim() === createHash('sha256').update(pins).digest('hex');

  it('opens whole', () => {
    expect(openRecording(read('game.mwrec'))).toMatchObject({
      pack: 'bestiary',
      firstTick: 100,
      lastTick: 230,
      steps: 130,
      complete: true,
      needs: { behaviors: [{ name: 'weave', version: 1 }], damageFormula: true },
    });
  });

  it('plays to its end under any rules, with its players, its edit and its last command', () => {
    const playback = new Playback(read('game.mwrec'), code);
    const { world } = playback;
    expect(world.count).toBeGreaterThan(20);
    expect(world.player('marked')).toMatchObject({ hp: Infinity, data: { bag: ['rope', -0, null] } });
    playback.seek(129);
    const { time } = world;
    playback.next();
    expect(world.time - time).toBeCloseTo(0.125);
    expect(world).toMatchObject({ tick: 230, overflow: 'refuse', pack: { name: 'edited' } });
    expect(world.player('läte')).toMatchObject({ x: 250.5, y: -250, data: { title: '🐀', best: Infinity } });
  });

  it(sameRules ? 'replays exactly' : 'matches, or names a tick of its own, now that the rules have changed', () => {
    const { difference, world } = replay(read('game.mwrec'), code);
    if (sameRules) expect(difference).toBeUndefined();
    if (difference) expect(difference.tick).toBe(100 + difference.step);
    else expect(world.tick).toBe(230);
  });
});

import { readFileSync } from 'node:fs';
import { createWorld, definePack, restoreWorld } from 'mobwright';
import { arena } from 'mobwright/packs';
import { parsePack } from 'mobwright/yaml';
import { describe, expect, it } from 'vitest';
import { BESTIARY, bestiary, packFrom, weave } from '../scenes/bestiary.js';
import { packOf } from '../support/world.js';

describe('a pack is the same pack', () => {
  const opens = (saved, other) => {
    try {
      return restoreWorld(other, createWorld(saved).snapshot()).pack === other;
    } catch (error) {
      expect(error.reason).toBe('other-pack');
      return false;
    }
  };

  it('however it is written', () => {
    const terse = packOf({ rat: { hp: 5, speed: 2, shot: { speed: 1, damage: 1 } } });
    const wordy = packOf(
      { rat: { shot: { count: 1, damage: 1, speed: 1 }, speed: 2, respawn: '10s', hp: 5 } },
      { tickRate: 60, pool: { capacity: 100 } },
    );
    expect([opens(terse, wordy), opens(arena, definePack(arena.source))]).toEqual([true, true]);
  });

  it('whatever defaults a release fills in', () => {
    const rat = {
      name: 'Rat',
      hp: 5,
      drops: [{ item: 'tail', chance: 1, quantity: 2 }],
      shot: { speed: 1, damage: 1 },
    };
    const typed = {
      format: 1,
      name: 'test',
      leash: {},
      player: { attackInterval: 2 },
      enemies: {
        rat: { ...rat, reactions: [{ do: { enrage: {} } }], onDeath: { shockwave: { radius: 1, damage: 1 } } },
      },
      spawns: [{ enemy: 'rat', x: 1, y: 2 }],
      waves: { phases: [{}], scheduled: [{ enemy: 'rat' }] },
      grid: { cell: 9, rows: ['.'] },
    };
    expect(definePack(typed).stated()).toEqual(typed);
  });

  it('until any number in it changes', () => {
    const text = readFileSync(new URL('../fixtures/packs/format-1.yaml', import.meta.url), 'utf8');
    const pack = parsePack(text);
    const bytes = createWorld(pack).snapshot();
    const json = JSON.stringify(pack.source);
    let tried = 0;
    for (const { 0: number, index } of json.matchAll(/(?<=[:,[])-?[\d.]+/g)) {
      const other = Number.isInteger(+number) ? +number + 1 : +number * 0.99;
      let edited: typeof pack;
      try {
        edited = definePack(JSON.parse(json.slice(0, index) + other + json.slice(index + number.length)));
      } catch {
        continue;
      }
      expect(() => restoreWorld(edited, bytes), json.slice(index - 30, index)).toThrow('another version of the pack');
      tried++;
    }
    expect(tried).toBeGreaterThan(250);
  });

  it('until its types change places, or a behaviour its version', () => {
    const [rat, bat] = [{ hp: 1 }, { hp: 2 }];
    expect(opens(packOf({ rat, bat }), packOf({ bat, rat }))).toBe(false);
    expect(opens(bestiary, packFrom(BESTIARY, [{ ...weave, version: 2 }]))).toBe(false);
    expect(opens(bestiary, packFrom(BESTIARY, [{ ...weave, steer() {} }]))).toBe(true);
  });

  it("whatever meshes and functions a type's data holds", () => {
    const withData = (data) => packOf({ rat: { hp: 1, data } });
    expect(opens(withData({ size: 1, mesh: new Map(), draw() {} }), withData({ size: 1 }))).toBe(true);
    expect(opens(withData({ size: 1 }), withData({ size: 2 }))).toBe(false);
  });
});

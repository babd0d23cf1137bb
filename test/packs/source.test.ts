import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { definePack, type Pack, PackError } from 'mobwright';
import 'mobwright/navmesh';
import { loadPack } from 'mobwright/node';
import * as builtIn from 'mobwright/packs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { effects } from '../fixtures/packs/added-effects.js';
import { runs } from '../support/long.js';
import { packOf, source } from './small-pack.js';

const FIXTURE = 'test/fixtures/packs/format-1.yaml';
const written = () => parse(readFileSync(FIXTURE, 'utf8'));
const added = () => parse(readFileSync('test/fixtures/packs/format-1-added.yaml', 'utf8'));
const level = () => parse(readFileSync('test/fixtures/packs/format-1-level.yaml', 'utf8'));
const { arena, meadow } = builtIn;

/** Each holder and key under a value. */
function* slots(value, path = []) {
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value)) {
    yield { holder: value, key, path: [...path, key] };
    yield* slots(value[key], [...path, key]);
  }
}

function expectFixedPoint(pack) {
  const json = JSON.stringify(pack.source);
  expect(JSON.parse(json)).toEqual(pack.source);
  expect([...slots(pack.source)].filter(({ holder, key }) => holder[key] === undefined)).toEqual([]);
  const again = definePack(JSON.parse(json), { effects: pack.effects });
  expect(JSON.stringify(again.source)).toBe(json);
  expect(JSON.stringify(again)).toBe(JSON.stringify(pack));
}

describe('pack.source', () => {
  it('is JSON, and gives the same pack again', () => {
    for (const pack of [arena, meadow, definePack(written()), definePack(added(), { effects }), definePack(level())])
      expectFixedPoint(pack);
  });

  it('keeps an endless player through JSON', () => {
    const pack = packOf({ player: { hp: Infinity } });
    expect(pack.player.hp).toBe(Infinity);
    expectFixedPoint(pack);
  });

  it('has enemyDefaults, seconds, shares and attackInterval in place', () => {
    const { blobby } = meadow.source.enemies;
    expect(blobby).toMatchObject({ behavior: 'melee', speed: 100, weight: 0, respawn: 10, attackInterval: 1.25 });
    expect(blobby).not.toHaveProperty('aspd');
    expect(blobby.drops[1]).toEqual({ item: '2002', chance: 0.15, quantity: 1 });
  });

  it('lets derived defaults follow an edit', () => {
    const base = packOf({ leash: {} }).source;
    const edit = (fields) => definePack({ ...base, enemies: { bat: { ...base.enemies.bat, ...fields } } }).types[0];
    expect(edit({ behavior: 'melee', attackRange: 10 })).toMatchObject({
      aggro: 'passive',
      aggroRange: 40,
      leash: 'return',
    });
    expect(edit({ tier: 'ELITE' })).toMatchObject({ protected: true, leash: 'none' });
    expect(definePack({ ...arena.source, leash: undefined }).types[0].leash).toBe('none');
  });
});

describe('a pack', () => {
  it('is frozen throughout, but for data, and leaves its input alone', () => {
    const input = written();
    const pack = definePack(input);
    expect(input).toEqual(written());
    expect([...slots(input)].filter(({ holder }) => Object.isFrozen(holder))).toEqual([]);
    const thawed = [...slots(pack)].filter(({ holder, path }) => !Object.isFrozen(holder) && !path.includes('data'));
    expect(thawed).toEqual([]);
    expect(pack.types[0].data).toBe(input.enemies.moth.data);
    expect(pack.source.enemies.moth.data).toBe(input.enemies.moth.data);
  });

  it.each(['__proto__', 'constructor', 'toString', 'data'])('takes %s as any other id', (id) => {
    const pack = definePack(
      source({
        items: { [id]: { name: 'Odd' } },
        enemies: { [id]: { hp: 3, tier: id, drops: [{ item: id, chance: 1 }] } },
        spawns: [{ enemy: id, x: 0, y: 0, key: id }],
        waves: { phases: [{ tiers: { [id]: 2 } }] },
      }),
    );
    expect([pack.types[0].id, pack.items[id].name, pack.waves.phases[0].tiers[id]]).toEqual([id, 'Odd', 2]);
    expect(Object.isFrozen(pack.source.enemies[id])).toBe(true);
    expect({}.hp).toBeUndefined();
    expectFixedPoint(pack);
  });

  it('is either sound or refused with a PackError, whatever is put in it or taken out', () => {
    const original = written();
    const odd = fc.constantFrom(
      undefined,
      null,
      0,
      -0,
      -1,
      0.5,
      70,
      Number.NaN,
      Infinity,
      '',
      '5s',
      '5%',
      'moth',
      [],
      {},
    );
    const change = fc.tuple(fc.nat(), fc.oneof(odd, odd, fc.jsonValue({ maxDepth: 2 })));
    let accepted = 0;
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
      const input = structuredClone(original);
      const all = [...slots(input)].filter(({ path }) => !path.includes('data'));
      for (const [pick, value] of changes) all[pick % all.length].holder[all[pick % all.length].key] = value;
      let pack: Pack;
      try {
        pack = definePack(input);
      } catch (error) {
        if (error instanceof PackError) return;
        throw error;
      }
      accepted++;
      const bad = ({ holder, key }) => holder[key] === null || Number.isNaN(holder[key]);
      expect([...slots(pack)].filter((slot) => !slot.path.includes('data') && bad(slot))).toEqual([]);
      expectFixedPoint(pack);
    });
    fc.assert(property, { seed: 1, numRuns: runs(1000) });
    expect(accepted).toBeGreaterThan(50);
  });
});

describe('format 1', () => {
  it('still reads as it did when it was released', async () => {
    const { source } = await loadPack(FIXTURE);
    expect(source).toMatchObject(JSON.parse(readFileSync('test/fixtures/packs/format-1.source.json', 'utf8')));
  });

  const schema = JSON.parse(readFileSync('dist/pack.schema.json', 'utf8'));
  // Only files have it, and they have a fixture of their own.
  delete schema.properties.include;
  const fields = new Set(
    [...slots(schema)]
      .filter(({ key }) => key === 'properties')
      .flatMap(({ holder }) => Object.keys(holder.properties)),
  );

  it('exports as JSON Schema', () => {
    expect(schema).toMatchObject({ else: { required: ['format', 'name', 'enemies'] }, additionalProperties: false });
    expect(schema.properties.tickRate).toMatchObject({ type: 'number', exclusiveMinimum: 0, default: 60 });
    expect(schema.properties.spawns.items.required).toEqual(['enemy', 'x', 'y']);
    const [, text] = schema.definitions.enemy.properties.respawn.anyOf;
    expect('500ms').toMatch(new RegExp(text.pattern));
  });

  it('has each field in the manual', () => {
    const manual = readFileSync('docs/pack-fields.md', 'utf8');
    expect(fields.size).toBeGreaterThan(100);
    expect([...fields].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });

  it('has each field in a fixture', () => {
    const used = new Set([...slots(written()), ...slots(added()), ...slots(level())].map(({ key }) => key));
    expect(
      [...fields].filter((name) => !used.has(name)),
      'add these to format-1-added.yaml',
    ).toEqual([]);
  });
});

describe('the built-in packs', () => {
  it('are those of packs/, as loadPack reads them', async () => {
    const names = readdirSync('packs')
      .filter((file) => file.endsWith('.yaml'))
      .map((file) => file.replace('.yaml', ''));
    expect(Object.keys(builtIn).sort()).toEqual(names.sort());
    for (const [name, pack] of Object.entries(builtIn)) {
      expect(pack.source).toEqual((await loadPack(`packs/${name}.yaml`)).source);
    }
  });

  it('hold the horde and the field', () => {
    const leashed = arena.types.filter((type) => type.leash === 'teleport').map((type) => type.id);
    expect(leashed).toEqual(['FODDER_BASIC', 'FODDER_TANK', 'SHOCKWAVE_BLOB', 'SNIPER_MOBILE']);
    expect(arena.types.at(-1).forms.map((form) => form.shot.count)).toEqual([3, 4, 5, 6]);
    expect(arena.types.at(-1).forms.map((form) => form.below)).toEqual([1, 0.75, 0.5, 0.25]);
    expect(meadow.types.map((type) => type.aggro)).toEqual([
      'passive',
      'passive',
      'never',
      'passive',
      'aggressive',
      'never',
    ]);
    expect([meadow.firstId, meadow.spawns.length]).toEqual([2000001, 12]);
  });
});

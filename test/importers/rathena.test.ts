import { createWorld, definePack } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { fixture, fixtureText, imported, refusal, workshop } from './support.js';
import { writeMapCache } from './writers.js';

const DATABASE = fixture('mob_db.yml');
const ATTIC = [DATABASE, fixture('attic.txt')];

const database = (...monsters) =>
  workshop()('db.yml', `Header:\n  Type: MOB_DB\nBody:\n${monsters.map((fields) => `  - { ${fields} }\n`).join('')}`);
const typeWith = async (fields) => (await imported(database(`Id: 1, AegisName: A, ${fields}`))).enemies.A;

describe('a database', () => {
  test('gives a type for each monster, and an item for each thing dropped', async () => {
    const { enemies, items, notes } = await imported(DATABASE);
    expect(enemies.DUST_MITE).toEqual({
      ...{ name: 'Dust Mite', level: 3, hp: 64, xp: 9, behavior: 'melee', leash: 'give-up', radius: 25 },
      ...{ speed: 200, wanderSpeed: 200, damage: [4, 7], attackInterval: 1.3, attackRange: 75 },
      ...{ heals: false, element: 'neutral', armor: 0.02, defense: 1 },
      ...{ aggro: 'passive', aggroRange: 400, chaseRange: 650, data: { Id: 3001, Defense: 2, Ai: '02' } },
      drops: [
        { item: 'Lint', chance: 0.65 },
        { item: "Mite's_Leg", chance: 0.0007 },
        { item: 'Lint', chance: 0.012 },
      ],
    });
    expect(enemies.MOTH_QUEEN).toMatchObject({
      ...{ speed: 2500, attackInterval: 0.45, attackRange: 225, aggro: 'aggressive' },
      drops: [
        {
          oneOf: [
            { item: 'Silk_Crown', chance: 0.25 },
            { item: 'Lint', chance: 1 },
          ],
        },
      ],
    });
    expect(enemies.COCOON).toMatchObject({
      hp: 1,
      level: 1,
      xp: 0,
      speed: 0,
      damage: 0,
      attackRange: 75,
      aggro: 'never',
    });
    expect(Object.keys(items)).toEqual(['Lint', "Mite's_Leg", 'Silk_Crown']);
    expect(notes).toContain('not simulated, but kept in data: Modes.Mvp');
    expect(notes).toContain('left out of drops: StealProtected');
  });

  test('in renewal has damage round Attack, and keeps Attack2', async () => {
    const { enemies } = await imported(DATABASE, { renewal: true });
    expect(enemies.DUST_MITE).toMatchObject({ damage: [3, 5], data: { Attack2: 7 } });
  });

  test.each([
    ['Str: "5", JapaneseName: "7"', { data: { Str: 5, JapaneseName: '7' } }],
    ['Hp: 0, Level: 0', { hp: 1, level: 1 }],
    ['Ai: 01', { speed: 50_000 / 150, attackInterval: 0.1, aggro: 'passive' }],
    ['Ai: "08", WalkSpeed: 4000, AttackDelay: 9000', { speed: 50, attackInterval: 8, aggro: 'aggressive' }],
    ['Attack: 30', { damage: 30 }],
    ['Defense: 40, Vit: 12, DamageTaken: 50', { armor: 0.7, defense: 12 }],
    ['Modes: { IgnoreMelee: true }', { armor: 1 }],
    ['Class: Boss', { statusImmune: true, knockbackResist: 1, data: { Class: 'Boss' } }],
    ['Modes: { KnockbackImmune: true }', { knockbackResist: 1 }],
    ['Ai: 03', { assistRange: 550 }],
    ['Ai: 10', { speed: 0, wanderSpeed: 0, aggro: 'aggressive' }],
    ['Ai: 25, WalkSpeed: 100', { speed: 500, aggro: 'never' }],
    ['Ai: 04, Modes: { Aggressive: false, CanMove: false }', { speed: 0, aggro: 'passive' }],
    ['Modes: { CanAttack: true, Assist: true }', { aggro: 'passive', assistRange: 550 }],
  ])('reads %s', async (fields, type) => {
    expect(await typeWith(fields)).toMatchObject(type);
  });

  test('says when it does not know an Ai', async () => {
    expect((await imported(database('Id: 1, AegisName: A, Ai: 14'))).notes).toContain('db.yml:4: unknown Ai "14"');
  });

  test('is changed by a later one, field by field and drop by drop', async () => {
    const drops = '[{ Index: 0, Item: Wool, Rate: 100 }, { Item: Pin, Rate: 1 }]';
    const { enemies } = await imported([DATABASE, database(`Id: 3001, Hp: 99, Drops: ${drops}`)]);
    expect(enemies.DUST_MITE).toMatchObject({ hp: 99, level: 3, speed: 200 });
    expect(enemies.DUST_MITE.drops.map(({ item }) => item)).toEqual(['Wool', "Mite's_Leg", 'Lint', 'Pin']);
  });

  test('has all its bad monsters reported at once', async () => {
    const file = database('Id: 1, AegisName: A, Hp: lots', 'Id: 2', 'Id: 3, AegisName: C', 'Id: 4, AegisName: c');
    expect((await refusal(file)).problems).toMatchObject([
      { line: 4, column: 32, path: 'Hp', message: 'expected a whole number from 0 up, got "lots"' },
      { line: 5, path: 'AegisName', message: 'is required: give a name' },
      { line: 7, message: expect.stringMatching(/already used at .*:6; rename one/) },
    ]);
  });

  test('of another kind, or with no monsters, is refused with the file to give', async () => {
    const other = (type) => workshop()('other.yml', fixtureText('mob_db.yml').replace('MOB_DB', type));
    expect((await refusal(other('ITEM_DB'))).message).toContain('give mob_db.yml with it');
    expect((await refusal(other('QUEST_DB'))).message).toContain('"QUEST_DB", which is not read; give mob_db.yml');
    expect((await refusal(database())).message).toContain('give db/pre-re/mob_db.yml');
  });
});

describe('renewal', () => {
  const attacks = (...seconds) =>
    database(...seconds.map((second, at) => `Id: ${at}, AegisName: M${at}, Attack: 10, Attack2: ${second}`));

  test('is told from the monsters, or from the folder', async () => {
    const { enemies, notes } = await imported(attacks(30, 4, 5));
    expect([enemies.M0.damage, notes]).toEqual([[8, 12], expect.stringContaining('read as renewal, since')]);
    expect((await imported(attacks(30, 20))).enemies.M0.damage).toEqual([10, 30]);
    expect(
      (await imported(workshop()('db/re/mob_db.yml', fixtureText('mob_db.yml')))).enemies.DUST_MITE.damage,
    ).toEqual([3, 5]);
  });

  test.each(['Attack2: 31', 'Attack2: 12, Level: 140', 'Attack2: 10, Defense: 160', 'Attack2: 12, Resistance: 9'])(
    'is not ruled out by a higher Attack2 in a monster with %s',
    async (stats) => {
      const file = database(`Id: 1, AegisName: A, Attack: 10, ${stats}`);
      expect((await refusal(file)).message).toMatch(/usual before renewal; give --renewal/);
    },
  );

  test('is not guessed where they disagree', async () => {
    const mixed = attacks(4, 20, 20, 20, 20);
    expect((await refusal(mixed)).message).toContain('give --renewal');
    expect((await imported(mixed, { renewal: false })).enemies).toMatchObject({
      M0: { damage: 10 },
      M1: { damage: [10, 20] },
    });
  });
});

test('the table of elements gives resistances, and the item databases names', async () => {
  const file = workshop();
  const elements = `Header:\n  Type: ATTRIBUTE_DB\nBody:
  - { Level: 1, Water: { Fire: 150 } }
  - { Level: 2, Neutral: { Fire: 100 }, Water: { Fire: 175, Wind: 0 }, Fire: { Fire: -25 } }`;
  const items = 'Header:\n  Type: ITEM_DB\nBody:\n  - { Id: 1, AegisName: Ash, Name: Warm Ash, Type: Usable }';
  const drops = '[{ Item: Ash, Rate: 1 }, { Item: Coal, Rate: 1 }]';
  const monster = database(`Id: 1, AegisName: A, Element: Fire, ElementLevel: 2, Drops: ${drops}`);
  const pack = await imported([file('a', elements), monster, file('b', items)]);
  expect(pack.enemies.A.resist).toEqual({ water: -0.75, fire: 1 });
  expect(pack.items).toEqual({ Ash: { name: 'Warm Ash', type: 'usable' }, Coal: { name: 'Coal' } });
});

test('an item database may have more entries than a pack has types', async () => {
  const entries = Array.from({ length: 10_001 }, (_, id) => `  - Id: ${id}\n    AegisName: Lint\n    Name: Fluff\n`);
  const items = workshop()('items', `Header:\n  Type: ITEM_DB\nBody:\n${entries.join('')}`);
  expect((await imported([DATABASE, items])).items.Lint.name).toBe('Fluff');
});

describe('a map cache', () => {
  const CACHE = writeMapCache({ attic: ['00'], loft: ['00111', '03101', '05111'] });
  const read = (bytes, map, how = imported) => how([workshop()('cache', bytes), DATABASE], { map, cell: 10 });

  test('gives the size, walls and gaps of a map, and a start outside its sealed nooks', async () => {
    expect(await read(CACHE, 'loft')).toMatchObject({
      bounds: { maxX: 50, maxY: 30 },
      grid: { cell: 10, rows: ['..###', '..#.#', '.~###'] },
      player: { start: { x: 15, y: 15 } },
    });
  });

  test.each([
    [CACHE, undefined, 'has 2 maps; choose one with --map: attic, loft'],
    [CACHE, 'lofts', 'did you mean "loft"?'],
    [CACHE.subarray(0, -3), 'loft', 'is cut short'],
    [Buffer.from(CACHE).fill(7, CACHE.length - 6), 'loft', 'the cells of "loft" are damaged'],
  ])('is refused with the cause (%#)', async (bytes, map, message) => {
    expect((await read(bytes, map, refusal)).message).toContain(message);
  });
});

describe('a script', () => {
  test('gives the spawns of one map, and says what it left out', async () => {
    const { spawns, notes } = await imported(ATTIC, { map: 'attic', size: [100, 60], cell: 10 });
    const anywhere = { x: 500, y: 300, area: [500, 300] };
    expect(spawns).toEqual([
      { enemy: 'DUST_MITE', ...anywhere, count: 12, wanderRadius: 140, respawn: 5 },
      { enemy: 'DUST_MITE', x: 205, y: 305, area: [40, 20], count: 2, wanderRadius: 140, respawn: 60 },
      { enemy: 'MOTH_QUEEN', x: 75, y: 85, count: 1, respawn: 3600, respawnVariance: 600 },
      { enemy: 'COCOON', ...anywhere, count: 4, respawn: 5 },
    ]);
    expect(notes).toContain('attic.txt:6: skipped line 6: the database has no monster "3999"');
    expect(notes).toContain('left out 1 spawn of other maps; 4 lines of other script; 1 value of delay2');
  });

  test('makes a whole pack, in which a monster can be killed', async () => {
    const { notes, ...source } = await imported(ATTIC.toReversed(), { map: 'attic' });
    expect(source).toMatchObject({ name: 'attic', tickRate: 20, player: { start: { x: 10_000, y: 10_000 } } });
    expect(source.bounds).toEqual({ minX: 0, minY: 0, maxX: 20_000, maxY: 20_000 });
    const world = createWorld(definePack(source));
    expect(world.count).toBe(19);
    world.addPlayer({ id: 1 });
    world.damage(world.ids()[0], 64, { by: 1 });
    world.step();
    expect(world.drainEvents()).toContainEqual(expect.objectContaining({ kind: 'died', xp: 9 }));
  });

  test('is the same with spaces for tabs and after commas, and with any line ending', async () => {
    const file = workshop();
    const read = (text) => imported([DATABASE, file('attic.txt', text)], { map: 'attic' });
    const text = fixtureText('attic.txt');
    const clean = await read(text);
    expect(await read(text.replaceAll('\t', '    ').replaceAll(',', ', '))).toEqual(clean);
    for (const ending of [' \r\n', '\r']) expect(await read(text.replaceAll('\n', ending))).toEqual(clean);
  });

  test('needs its database, and --map if it has several maps', async () => {
    expect((await refusal(ATTIC[1])).message).toContain('give mob_db.yml with it');
    expect((await refusal(ATTIC)).message).toContain('choose one with --map: attic, loft');
    expect((await refusal(ATTIC, { map: 'atic' })).message).toContain('did you mean "attic"?');
    const loft = workshop()('loft.txt', 'loft,450,1\tmonster\tCocoon\t3003,1');
    expect(await imported([DATABASE, loft])).toMatchObject({
      name: 'loft',
      notes: expect.stringMatching(/give --size/),
    });
  });

  test('has each bad spawn reported at its line and column', async () => {
    const lines = [
      'a,0,0\tmonster\tA\t3001,1',
      'a,1,x\tmonster\tA\t3001,1',
      'a\tmonster\tA\t3001',
      'a\tmonster\t3001,1',
    ];
    expect((await refusal([DATABASE, workshop()('bad.txt', lines.join('\n'))])).problems).toMatchObject([
      { line: 2, column: 5, path: 'y' },
      { line: 3, column: 13, message: expect.stringContaining('lacks its amount') },
      { line: 4, message: expect.stringContaining('lacks a column') },
    ]);
  });
});

import { createWorld, definePack } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { folderWith, HEAD, sourceOf } from '../files/folder.js';
import { fixture, fixtureText, imported, refusal, workshop } from './support.js';

const SKILLS = {
  sparks: 1,
  dust: 2,
  embers: 3,
  haste: 4,
  dance: 5,
  emotion: 6,
  summon: 7,
  become: 8,
  heal: 9,
  teleport: 10,
  call: 11,
};
const STATS = 'Hp: 1000, Level: 9, Int: 7, Attack: 10, AttackDelay: 1000, SkillRange: 10, ChaseRange: 30';
const MONSTERS = `Header:\n  Type: MOB_DB\nBody:
  - { Id: 1, AegisName: A, ${STATS}, Ai: 05, Modes: { NoRandomWalk: true } }
  - { Id: 2, AegisName: B, ${STATS}, Ai: 01 }
  - { Id: 3, AegisName: ANGRY, ${STATS}, Ai: 04 }
  - { Id: 4, AegisName: BOSS, ${STATS}, Class: Boss }`;

/** A line of mob_skill_db.txt. */
function row(state, skill, more = {}) {
  const {
    id = 1,
    level = 1,
    rate = 10_000,
    cast = 0,
    delay = 0,
    target = 'target',
    when = 'always,0',
    values = '',
  } = more;
  return `${id},Note,${state},${SKILLS[skill] ?? skill},${level},${rate},${cast},${delay},yes,${target},${when},${values},,,,,,`;
}

function filesOf(rows) {
  const file = workshop();
  return [file('mobs', MONSTERS), fixture('skill_db.yml'), file('rows', rows.join('\n'))];
}

/** One monster, and a player who stands still at a distance from it. */
async function arena(rows, distance = 60, enemy = 'A') {
  const { notes, ...source } = await imported(filesOf(rows));
  const world = createWorld(definePack({ ...source, spawns: [{ enemy, x: 5000, y: 5000 }] }));
  const [id] = world.ids();
  if (distance) world.addPlayer({ id: 1, x: 5000 + distance, y: 5000, hp: 1e9 });
  const play = (seconds) => {
    for (let step = 0; step < seconds * 20; step++) world.step();
    const events = world.drainEvents();
    return (kind) => events.filter((event) => event.kind === kind);
  };
  return { world, id, play, notes };
}

const skillHits = (of) => of('playerHit').filter(({ skill }) => skill);

describe('a row of mob_skill_db.txt', () => {
  test('casts for its time, hits as often as its level says, and waits out its delay', async () => {
    const { play } = await arena([row('attack', 'sparks', { level: 5, cast: 1000, delay: 10_000 })]);
    const of = play(15);
    expect(of('telegraphed').filter(({ ability }) => ability === 'XX_SPARKS')).toMatchObject([{ seconds: 1 }, {}]);
    // An Int of 7 gives a magic attack of 8.
    expect(skillHits(of)).toMatchObject([{ amount: 3 * 8, element: 'wind' }, {}]);
  });

  test('is cancelled by a hit', async () => {
    const { world, id, play } = await arena([row('attack', 'sparks', { cast: 3000, delay: 10_000 })]);
    play(1);
    world.damage(id, 1, { by: 1 });
    const of = play(4);
    expect([of('interrupted').length, skillHits(of)]).toEqual([1, []]);
  });

  test('is rolled at each swing by its rate, and its delay follows only a success', async () => {
    const { play } = await arena([row('attack', 'sparks', { rate: 2000, delay: 5000 })]);
    // A success takes 5 s, and the four failures before it 1 s each.
    expect(skillHits(play(900)).length / 100).toBeCloseTo(1, 0.6);
  });

  test('heeds its state', async () => {
    const rows = [row('chase', 'sparks', { delay: 99_000 }), row('attack', 'dust', { level: 5, delay: 99_000 })];
    const { world, play } = await arena(rows, 450);
    expect(skillHits(play(3)).map(({ skill }) => skill)).toEqual(['XX_SPARKS', 'NPC_DUSTATTACK']);
    expect((await arena(rows, 0)).play(3)('fired')).toEqual([]);
    expect(world.pack.statuses.sleep).toMatchObject({ endsOnHit: true });
  });

  test('for an angry monster holds until it is hit', async () => {
    const rows = [row('angry', 'sparks', { id: 3 }), row('attack', 'embers', { id: 3, delay: 99_000 })];
    const { world, id, play } = await arena(rows, 60, 'ANGRY');
    const skillsIn = (of) => [...new Set(skillHits(of).map(({ skill }) => skill))];
    expect(skillsIn(play(3))).toEqual(['XX_SPARKS']);
    world.damage(id, 1, { by: 1 });
    expect(skillsIn(play(5))).toEqual(['XX_EMBERS']);
  });

  test('heeds its condition, and falls on its target', async () => {
    const { world, id, play } = await arena([
      row('attack', 'haste', { target: 'self', when: 'myhpltmaxrate,30', delay: 99_000 }),
    ]);
    expect(play(2)('statusAdded')).toEqual([]);
    world.damage(id, 800, { by: 1 });
    expect(play(1)('statusAdded')).toMatchObject([{ id, status: 'twohandquicken' }]);
  });

  test('heals a friend, and nobody recovers otherwise', async () => {
    const { world, play } = await arena(
      [row('idle', 'heal', { target: 'friend', when: 'friendhpltmaxrate,60', delay: 99_000 })],
      0,
    );
    const [friend] = world.addSpawn({ enemy: 'B', x: 5200, y: 5000 });
    world.damage(friend, 500);
    play(30);
    expect(world.enemy(friend).hp).toBe(500 + ((9 + 7) / 8) * 12);
  });

  test('answers a hit from afar', async () => {
    const { world, id, play } = await arena(
      [row('idle', 'teleport', { id: 2, target: 'self', when: 'longrangeattacked,0' })],
      60,
      'B',
    );
    world.damage(id, 1, { by: 1 });
    expect(play(0.1)('teleported')).toEqual([]);
    world.movePlayer(1, 5400, 5000);
    world.damage(id, 1, { by: 1 });
    expect(play(0.1)('teleported')).toHaveLength(1);
  });

  test('summons minions as it spawns, calls them, and calls more only when few are left', async () => {
    const summon = { target: 'self', values: 2 };
    const { world, id, play } = await arena(
      [
        row('idle', 'summon', { ...summon, level: 3, when: 'onspawn,0' }),
        row('idle', 'summon', { ...summon, level: 4, when: 'slavele,2', cast: 500 }),
        row('idle', 'call', { target: 'self', delay: 5000 }),
      ],
      0,
    );
    play(3);
    const minions = world.ids().filter((other) => other !== id);
    expect(minions).toHaveLength(3);
    world.despawn(minions[0]);
    expect(play(3)('teleported').length).toBeGreaterThan(1);
    expect(world.count).toBe(1 + 2 + 4);
  });

  test('only signals for an emotion, an unknown skill or an unknown condition, and the note counts them', async () => {
    const once = { target: 'self', delay: 99_000 };
    const rows = [
      row('idle', 'emotion', { ...once, values: 19 }),
      ...['idle', 'walk'].map((state) => row(state, 'dance', once)),
      row('idle', 'haste', { ...once, when: 'masterattacked,0' }),
    ];
    const { play, notes } = await arena(rows, 0);
    expect(play(2)('signalled').map(({ name, data }) => [name, data])).toEqual([
      ['NPC_EMOTION', { emotion: 19 }],
      ['XX_DANCE', { level: 1 }],
      ['XX_HASTE', { level: 1, condition: 'masterattacked' }],
    ]);
    expect(notes).toMatch(/1 of 4 rows do what.*\n.*XX_DANCE \(2\), any skill on masterattacked \(1\)/);
  });

  test('may be for all bosses, and a later file may clear a monster', async () => {
    const files = filesOf([row('idle', 'dance'), row('idle', 'haste', { id: -1 })]);
    const { enemies } = await imported([...files, workshop()('more', `1,clear\n${row('idle', 'dance', { id: 99 })}`)]);
    expect(Object.keys(enemies).filter((key) => enemies[key].reactions)).toEqual(['BOSS']);
  });

  test('is reported at its line and column if it is bad', async () => {
    const good = row('idle', 'dance');
    const { problems } = await refusal(filesOf([good, row('atack', 'dance'), row('idle', 'dance', { rate: '5%' })]));
    expect(problems).toMatchObject([
      { line: 2, column: 8, path: 'State' },
      { line: 3, column: 17, path: 'Rate' },
    ]);
    expect((await refusal(filesOf([good, row('idle', 77)]))).message).toMatch(/rows:2:1: .*has no skill 77/);
    expect((await refusal(filesOf([good]).toSpliced(1, 1))).message).toContain('give skill_db.yml with it');
  });
});

test('a map keeps the types that it spawns, what they become, and those that the pack names', async () => {
  const files = {
    mobs: MONSTERS,
    skills: fixtureText('skill_db.yml'),
    rows: row('idle', 'become', { target: 'self', values: 2 }),
    script: 'den,0,0\tmonster\tA\t1,1\nlair,0,0\tmonster\tAngry\t3,1',
  };
  const folder = folderWith(files);
  const { enemies } = await imported(
    Object.keys(files).map((name) => `${folder}/${name}`),
    { map: 'den' },
  );
  expect(Object.keys(enemies)).toEqual(['A', 'B']);
  const pack = `${HEAD}include: [mobs, skills, rows, { file: script, map: den }]\nspawns: [{ enemy: BOSS, x: 1, y: 1 }]`;
  expect(Object.keys((await sourceOf({ ...files, 'pack.yaml': pack })).enemies)).toEqual(['A', 'B', 'BOSS']);
});

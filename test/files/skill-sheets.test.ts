import { describe, expect, it } from 'vitest';
import { imported, workshop } from '../importers/support.js';
import { HEAD, refusalOf, sourceOf, withSheet } from './folder.js';
import { xlsx } from './xlsx.js';

const table = (text) => text.split('\n').map((line) => line.trim().split(';'));

describe('skills, statuses and affixes in sheets', () => {
  it('give the pack that YAML gives', async () => {
    const book = xlsx({
      Monsters: table(`id;hp;damage;skills;resist.fire;status immune
        lich;900;4..6;bolt, nova;-50%;poison|stun
        imp;5;1;bolt;;yes`),
      A: table(`skill;every;range;do.damage;do.damage.element;do.status;do
        bolt;2s;90;3..5;fire;poison;
        nova;9s;;;;;[{ wait: 1s }, { heal: 10% }]`),
      B: table(`id;seconds;per second;prevents
        poison;4s;2;move, skills`),
      Affixes: table(`id;size;skills
        huge;200%;nova`),
    });
    const written = `${HEAD}
enemies:
  lich: { hp: 900, damage: [4, 6], skills: [bolt, nova], resist: { fire: -50% }, statusImmune: [poison, stun] }
  imp: { hp: 5, damage: 1, skills: [bolt], statusImmune: true }
skills:
  bolt: { every: 2s, range: 90, do: { damage: { amount: [3, 5], element: fire }, status: { kind: poison } } }
  nova: { every: 9s, do: [{ wait: 1s }, { heal: 10% }] }
statuses: { poison: { seconds: 4s, perSecond: 2, prevents: [move, skills] } }
affixes: { huge: { size: 2, skills: [nova] } }`;
    expect(await sourceOf(withSheet(book))).toEqual(await sourceOf({ 'pack.yaml': written }));
  });

  it.each([
    ['skills.csv', 'id,every\nbolt,1', 'skills'],
    ['skills.csv', 'id,hp,every\nrat,1,1', 'enemies'],
    ['a.csv', 'id,Chance,Range,Skill,Status\nrat,1,1,bite,done', 'enemies'],
    ['a.csv', 'status,speed\nchill,50%', 'statuses'],
    ['a.csv', 'id,scaling.hp\nhuge,2', 'affixes'],
  ])('%s with %j holds %s', async (name, text, section) => {
    expect(Object.keys(await imported(workshop()(name, text)))).toEqual([section, 'notes']);
  });

  it.each([
    ['skill,do.status\nbolt,posion', /^sheet:2:6: cell B2 .*unknown status "posion"/],
    ['skill,do,do.damage\nbolt,{ heal: 1 },3', /^sheet:2:18: cell C2 .*gives all of do too/],
  ])('have the mistake in %j placed in its cell', async (sheet, message) => {
    expect(await refusalOf(withSheet(sheet, 'enemies: { a: { hp: 1 } }'))).toEqual([expect.stringMatching(message)]);
  });
});

it('included packs add to the skills, statuses, affixes, factions and lanes of each other', async () => {
  const part = `
skills: { bolt: { every: 1, range: 5, do: { damage: 1 } }, nova: { do: { heal: 1 } } }
statuses: { chill: { speed: 0.5, seconds: 1 } }
affixes: { huge: { scaling: { hp: 2 } } }
factions: { guards: { foes: [enemies] } }
lanes: { north: [[0, 0], [0, 9]], south: [[0, 0], [0, -9]] }`;
  const own = `
enemies: { a: { hp: 1 } }
skills: { bolt: { range: 9, do: { push: 2 } } }
statuses: { chill: { seconds: 2 } }
affixes: { huge: { scaling: { xp: 3 } } }
factions: { wolves: { foes: [guards] } }
lanes: { north: [[1, 1], [2, 2]] }`;
  const { skills, statuses, affixes, factions, lanes } = await sourceOf(withSheet(part, own));
  expect(skills).toMatchObject({ bolt: { every: 1, range: 9 }, nova: {} });
  expect(Object.keys(skills.bolt.do)).toEqual(['push']);
  expect([statuses.chill, affixes.huge.scaling]).toMatchObject([
    { speed: 0.5, seconds: 2 },
    { hp: 2, xp: 3 },
  ]);
  expect([Object.keys(factions), lanes.north.flat(), lanes.south.length]).toEqual([
    ['guards', 'wolves'],
    [1, 1, 2, 2],
    2,
  ]);
});

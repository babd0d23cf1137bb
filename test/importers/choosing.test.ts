import { describe, expect, test } from 'vitest';
import { mobwright } from '../cli/run.js';
import { folderWith, HEAD, sourceOf } from '../files/folder.js';
import { imported, refusal, workshop } from './support.js';

const tmx = (objects) =>
  `<map width="9" height="9" tilewidth="8" tileheight="8"><objectgroup name="things">${objects}</objectgroup></map>`;
const named = (...names) => tmx(names.map((name) => `<object name="${name}" x="20" y="20"/>`).join(''));
const ROOM = named('Player Start', 'torch', 'torch', 'imp', 'big_imp', 'imp (old)', 'mobile lift');
const enemiesIn = async (text, options) =>
  (await imported(workshop()('map.tmx', text), options)).spawns.map(({ enemy }) => enemy);

describe('objects with names and no class', () => {
  test.each([
    [['imp'], ['imp']],
    [['*imp'], ['imp', 'big_imp']],
    [
      ['imp (*)', 'b*_*'],
      ['big_imp', 'imp (old)'],
    ],
    [['i.p'], []],
  ])('are chosen by %j', async (name, enemies) => {
    expect(await enemiesIn(ROOM, { name })).toEqual(enemies);
  });

  test('count without flags if they are named like enemies', async () => {
    expect(await enemiesIn(named('Enemy 1', 'cave_mob', 'mobile lift', 'key'))).toEqual(['Enemy 1', 'cave_mob']);
  });

  test('are listed, with their classes and layers, when none matches', async () => {
    const { spawns, notes } = await imported(workshop()('map.tmx', ROOM));
    expect(spawns).toEqual([]);
    expect(notes).toMatch(/no class \(7\); their names: .*"torch" \(2\), "imp" \(1\).*their layers: "things" \(7\)/);
  });

  test('count if the pack has such a type, even in a later file, and by class before an unknown name', async () => {
    const map = ROOM.replace('</objectgroup>', '<object name="Bob" type="ogre"/><object name="player"/>$&');
    const pack = `${HEAD}include: [map, sheet]\nenemies: { ogre: { hp: 9 } }`;
    const { spawns, player } = await sourceOf({ 'pack.yaml': pack, map, sheet: 'id,hp\nimp,1\nplayer,5' });
    expect(spawns.map(({ enemy }) => enemy)).toEqual(['imp', 'ogre']);
    expect(player.start).toMatchObject({ x: 20, y: 20 });
  });

  test('are chosen on the command line', async () => {
    const args = ['import', 'map', '--json', '--name', 'imp', '--name', 'big*'];
    const { stdout } = await mobwright(args, folderWith({ map: ROOM }));
    expect(JSON.parse(stdout).spawns).toMatchObject([{ enemy: 'imp' }, { enemy: 'big_imp' }]);
  });
});

test.each([{}, { layer: ['things'] }, { name: ['*'] }, { name: ['player1', 'rat'] }, { class: ['spawn'] }])(
  "the player's start is no enemy with %j",
  async (options) => {
    const objects = ['player1', 'PlayerSpawn', 'start_point', 'rat'].map(
      (name) => `<object name="${name}" type="spawn"/>`,
    );
    expect(await enemiesIn(tmx(`${objects.join('')}<object type="player_spawn"/>`), options)).toEqual(['rat']);
  },
);

test('a stray object among the enemies is left out, unless its layer is a type', async () => {
  const map = tmx('<object type="imp"/><object/>').replace('things', 'enemies');
  const spawnsWith = async (types) =>
    (await sourceOf({ 'pack.yaml': `${HEAD}include: [map]\nenemies: ${types}`, map })).spawns;
  expect(await spawnsWith('{ imp: { hp: 1 } }')).toHaveLength(1);
  expect(await spawnsWith('{ imp: { hp: 1 }, enemies: { hp: 1 } }')).toHaveLength(2);
});

describe('a count', () => {
  const withCount = (count) =>
    workshop()('m', tmx(`<object type="mob"><properties><property name="n" value="${count}"/></properties></object>`));

  test.each([
    ['3,5', [3, 5]],
    ['3-5', [3, 5]],
    ['0 .. 2', [0, 2]],
    ['4-4', 4],
  ])('may be %s', async (written, count) => {
    expect((await imported(withCount(written), { countProperty: 'n' })).spawns[0].count).toEqual(count);
  });

  test.each([
    ['5-3', 'lowest count first'],
    ['1,200', 'is ambiguous'],
    ['1-2000000', 'at most 1000000'],
  ])('may not be %s', async (written, message) => {
    expect((await refusal(withCount(written), { countProperty: 'n' })).message).toContain(message);
  });
});

import { loadPack } from 'mobwright/node';
import { expect, test } from 'vitest';
import { workshop } from './support.js';

// The small room is sealed, and the bat lives in the large one.
const ROWS = ['############', '#.#........#', '###........#', '###........#', '############'];
const BAT = { id: 1, type: 'mob', name: 'bat', x: 55, y: 25, point: true };

async function startIn({ rows = ROWS, objects = [BAT], options = ', walls: Rock', more = '' }) {
  const size = { width: rows[0].length, height: rows.length };
  const data = [...rows.join('')].map((cell) => Number(cell === '#'));
  const layers = [
    { type: 'tilelayer', name: 'Rock', ...size, data },
    { type: 'objectgroup', name: 'Things', objects },
  ];
  const write = workshop();
  const map = { type: 'map', orientation: 'orthogonal', ...size, tilewidth: 10, tileheight: 10, layers, tilesets: [] };
  write('den.tmj', JSON.stringify(map));
  const source = `format: 1\nname: den\ninclude: [{ file: den.tmj${options} }]\nenemies: { bat: { hp: 5 } }\n${more}`;
  return (await loadPack(write('den.yaml', source))).player;
}

test('a pack with a map and no start begins in a roomy place, near its monsters but not among them', async () => {
  expect(await startIn({ more: 'player: { hp: 7 }' })).toMatchObject({ hp: 7, start: { x: 95, y: 25 } });
});

test("it begins at the map's own player, unless that stands in a wall", async () => {
  const hero = (x, y) => ({ objects: [BAT, { id: 2, type: 'Player', x, y, point: true }] });
  expect((await startIn(hero(15, 15))).start).toMatchObject({ x: 15, y: 15 });
  expect((await startIn(hero(5, 5))).start).toMatchObject({ x: 95, y: 25 });
});

test("without walls, it begins near a monster and not in the map's corner", async () => {
  const { x, y } = (await startIn({ options: '' })).start;
  expect(Math.hypot(x - BAT.x, y - BAT.y)).toBeCloseTo(8, 0);
});

test('a start that the pack names is kept, wherever it is', async () => {
  expect((await startIn({ more: 'player: { start: { x: 0, y: 0 } }' })).start).toMatchObject({ x: 0, y: 0 });
});

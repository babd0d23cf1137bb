import fc from 'fast-check';
import { definePack } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { fixture, imported, refusal, workshop } from './support.js';

const map = (content, attributes = 'width="4" height="4" tilewidth="10" tileheight="10"') =>
  workshop()('map.tmx', `<map ${attributes}>${content}</map>`);
const layer = (name, cells, more = '') => `<layer name="${name}" ${more}><data encoding="csv">${cells}</data></layer>`;
const group = (name, objects, more = '') => `<objectgroup name="${name}" ${more}>${objects}</objectgroup>`;
const SOLID = { walls: { layer: 'Solid' } };
const COLLISION = { walls: { layer: '@collision' } };
const rowsOf = async (file, options) => (await imported(file, options)).grid.rows.join(' ');
const markAt = ({ x: left, y: top, cell, rows }, { x, y }) =>
  rows[Math.floor((y - top) / cell)]?.[Math.floor((x - left) / cell)];

/** Tile 1 is solid in its top left quarter, and tile 2 has no shapes. */
const tileset = (more = '') => `<tileset firstgid="1" tilewidth="10" tileheight="10">${more}
  <tile id="0"><objectgroup><object x="0" y="0" width="5" height="2.5"/></objectgroup></tile></tileset>`;

describe('walls from objects', () => {
  test.each([
    ['a rectangle', 'x="10" y="0" width="20" height="10">', '.##. .... .... ....'],
    ['one that a hand drew', 'x="9.7" y="0.2" width="20.6" height="10.1">', '.##. .... .... ....'],
    ['a thin one on a line of the grid', 'x="9.8" y="0" width="0.4" height="20">', '##.. ##.. .... ....'],
    ['a turned one', 'x="20" y="0" width="30" height="10" rotation="90">', '.#.. .#.. .#.. ....'],
    ['an ellipse', 'x="7" y="7" width="26" height="26"><ellipse/>', '.##. #### #### .##.'],
    ['a hollow polygon', '><polygon points="0,0 30,0 30,10 10,10 10,30 0,30"/>', '###. #... #... ....'],
    ['a triangle', '><polygon points="0,0 40,0 0,40"/>', '#### ###. ##.. #...'],
    ['a polyline', 'x="5" y="5"><polyline points="0,0 20,0 20,20"/>', '###. ..#. ..#. ....'],
    ['a tile', 'gid="2" x="10" y="20" width="20" height="10">', '.... .##. .... ....'],
    ['a turned tile', 'gid="2" x="10" y="10" width="20" height="10" rotation="90">', '.... .#.. .#.. ....'],
    ['a tile with a shape', 'gid="1" x="0" y="40" width="40" height="40">', '##.. .... .... ....'],
    ['a point', 'x="5" y="5"><point/>', '.... .... .... ....'],
    ['the player', 'name="player" width="10" height="10">', '.... .... .... ....'],
    ['a spawn', 'type="enemy" width="10" height="10">', '.... .... .... ....'],
  ])('%s', async (_, object, rows) => {
    expect(await rowsOf(map(tileset() + group('Solid', `<object ${object}</object><object/>`)), SOLID)).toBe(rows);
  });

  test('cover every point of any turned rectangle, and no cell that is far from it', async () => {
    const file = workshop();
    const [place, side] = [fc.integer({ min: 30, max: 70 }), fc.integer({ min: 1, max: 20 })];
    const property = fc.asyncProperty(place, place, side, side, fc.nat(359), async (x, y, width, height, degrees) => {
      const object = `<object x="${x}" y="${y}" width="${width}" height="${height}" rotation="${degrees}"/>`;
      const text = `<map width="10" height="10" tilewidth="10" tileheight="10">${group('Solid', object)}</map>`;
      const { grid } = await imported(file('map', text), { ...SOLID, cell: 2 });
      const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
      const wrong = [];
      for (let py = 0.3; py < 100; py += 0.7) {
        for (let px = 0.3; px < 100; px += 0.7) {
          const [u, v] = [(px - x) * cos + (py - y) * sin, (py - y) * cos - (px - x) * sin];
          const outside = Math.max(-u, u - width, -v, v - height);
          if (markAt(grid, { x: px, y: py }) === '#' ? outside > 3.1 : outside < -0.2) wrong.push([px, py]);
        }
      }
      expect(wrong).toEqual([]);
    });
    await fc.assert(property, { seed: 23, numRuns: 30 });
  });

  test("come from LDtk's entities too, which have no collision shapes", async () => {
    const { grid, spawns } = await imported(fixture('keep.ldtk'), { walls: { layer: 'Actors' }, class: ['None'] });
    const { spawns: entities } = await imported(fixture('keep.ldtk'), { layer: ['Actors'] });
    expect([spawns, new Set(entities.map((entity) => markAt(grid, entity)))]).toEqual([[], new Set('#')]);
    expect((await refusal(fixture('keep.ldtk'), COLLISION)).message).toContain('have no collision shapes');
  });
});

describe('walls from collision shapes', () => {
  const ONE = 'width="1" height="1" tilewidth="10" tileheight="10"';

  test.each([
    ['as it is', 1, '##.. .... .... ....'],
    ['mirrored', 0x8000_0001, '..## .... .... ....'],
    ['upside down', 0x4000_0001, '.... .... .... ##..'],
    ['turned clockwise', 0xa000_0001, '...# ...# .... ....'],
    ['with none', 2, '.... .... .... ....'],
  ])('follow a tile %s', async (_, gid, rows) => {
    expect(await rowsOf(map(tileset() + layer('A', gid), ONE), { ...COLLISION, cell: 2.5 })).toBe(rows);
  });

  test("take whole tiles by default, from every layer and from tile objects, at the tileset's offset", async () => {
    const content = `${layer('A', `1,2${',0'.repeat(14)}`)}${group('B', '<object gid="1" x="20" y="30"/><object width="40" height="40"/>')}`;
    expect(await rowsOf(map(tileset() + content), COLLISION)).toBe('#... .... ..#. ....');
    expect(await rowsOf(map(tileset('<tileoffset x="0" y="10"/>') + content), COLLISION)).toBe('.... #... .... ..#.');
  });

  test('are not lost in silence with their tileset', async () => {
    const { message } = await refusal(
      map(`<tileset firstgid="1" source="gone.tsx"/>${layer('A', '1')}`, ONE),
      COLLISION,
    );
    expect(message).toContain('this tileset is missing, and with it the collision shapes');
  });
});

describe('gaps', () => {
  const ROW = 'width="3" height="1" tilewidth="10" tileheight="10"';
  const file = () => map(tileset() + layer('Solid', '1,2,0') + layer('Water', '1,0,2'), ROW);

  test.each([
    [{ gaps: { layer: 'Water' } }, '~.~'],
    [{ gaps: { layer: 'Water' }, ...SOLID }, '##~'],
    [{ gaps: { layer: 'Solid', values: [2] }, ...SOLID }, '#~.'],
    [{ gaps: { layer: 'Water' }, ...COLLISION }, '~.~'],
    [{ walls: [{ layer: 'Water' }, { layer: 'Solid' }] }, '###'],
  ])('lie under walls, unless they are the more exact choice: %j', async (options, rows) => {
    expect(await rowsOf(file(), options)).toBe(rows);
  });
});

describe('a map that is seen at a slant', () => {
  const draw = ({ a, b, c, d, e, f }, { x, y }) => [a * x + c * y + e, b * x + d * y + f].map((n) => Math.round(n) + 0);
  const points = (places) => group('Mobs', places.map(([x, y]) => `<object x="${x}" y="${y}"/>`).join(''));
  const ISOMETRIC = 'orientation="isometric" width="3" height="2" tilewidth="64" tileheight="32"';

  test('has square cells if it is isometric, and a pack that gives the way back to its pixels', async () => {
    const { notes, ...fragment } = await imported(
      map(layer('Solid', '0,0,1,0,0,0') + points([[80, 16]]), ISOMETRIC),
      SOLID,
    );
    expect(fragment).toMatchObject({ bounds: { maxX: 96, maxY: 64 }, grid: { cell: 32, x: 0, rows: ['..#', '...'] } });
    const pack = definePack({ format: 1, name: 'a', enemies: { Mobs: { hp: 1 } }, ...fragment });
    // The top corner of the map is drawn two half tiles from the left, and each column is half a tile right and down.
    expect(draw(pack.screen, pack.spawns[0])).toEqual([64 + 64, 16 + 32]);
  });

  test.each([
    ['a tall picture stands on the cell at its foot', '', 'gid="2" x="64" y="32" width="64" height="128"', [48, 16]],
    ["a layer's offset is on the screen", 'offsetx="32" offsety="16"', 'x="0" y="0"', [32, 0]],
    ['an object turns on the screen', '', 'x="64" y="0" width="32" height="32" rotation="90"', [56, 8]],
  ])('%s', async (_, offset, object, at) => {
    const [{ x, y }] = (await imported(map(tileset() + group('Mobs', `<object ${object}/>`, offset), ISOMETRIC)))
      .spawns;
    expect([x, y]).toEqual(at);
  });

  test("takes an isometric tileset's shapes along the tiles' axes", async () => {
    const set = `<tileset firstgid="1" tilewidth="64" tileheight="96"><grid orientation="isometric" width="64" height="32"/>
      <tile id="0"><objectgroup><object width="16" height="32"/></objectgroup></tile></tileset>`;
    const file = map(set + layer('A', '0,1,0,0,0,0'), ISOMETRIC);
    expect(await rowsOf(file, { ...COLLISION, cell: 16 })).toBe('..#... ..#... ...... ......');
  });

  const LAYOUTS = ['x', 'y'].flatMap((axis) =>
    ['odd', 'even'].flatMap((index) => [
      ['staggered', axis, index, 0],
      ['hexagonal', axis, index, 20],
    ]),
  );

  test.each(LAYOUTS)(
    '%s along %s, %s: neighbours are equally far, and walls are where they are drawn',
    async (...layout) => {
      const [orientation, axis, index, side] = layout;
      const cells = Array.from({ length: 25 }, (_, at) => [at % 5, Math.floor(at / 5)]);
      const shifted = (n) => Number(n % 2 === (index === 'odd' ? 1 : 0));
      const centres = cells.map(([column, row]) =>
        axis === 'y'
          ? [column * 64 + shifted(row) * 32 + 32, (row * (32 + side)) / 2 + 16]
          : [(column * (64 + side)) / 2 + 32, row * 32 + shifted(column) * 16 + 16],
      );
      const painted = cells.map((_, at) => Number((at * 7) % 3 === 0));
      const attributes = `orientation="${orientation}" staggeraxis="${axis}" staggerindex="${index}" hexsidelength="${side}"`;
      const file = map(
        layer('Solid', painted) + points(centres),
        `${attributes} width="5" height="5" tilewidth="64" tileheight="32"`,
      );
      const { spawns, grid, screen, bounds, notes } = await imported(file, SOLID);

      expect(spawns.map((spawn) => draw(screen, spawn))).toEqual(centres);
      expect(spawns.map((spawn) => Number(markAt(grid, spawn) === '#'))).toEqual(painted);
      expect(notes).not.toContain('outside the map');
      const distances = spawns.map(({ x, y }) => Math.hypot(x - spawns[12].x, y - spawns[12].y)).sort((a, b) => a - b);
      expect(distances.filter((distance) => Math.abs(distance - distances[1]) < 1e-3)).toHaveLength(side ? 6 : 4);
      if (!side) expect(markAt(grid, { x: bounds.minX + 1, y: bounds.minY + 1 })).toBe('#');
    },
  );
});

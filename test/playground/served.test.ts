import { definePack } from 'mobwright';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { eventually, labelled, pixelsNear, SLOW, usePlayground } from './harness.js';

// As a tile map is imported: cells of 16, and the default player, of radius 1.
const cellar = definePack({
  format: 1,
  name: '<b>cellar</b>',
  player: { hp: 1e6, start: { x: 24, y: 40 } },
  grid: { cell: 16, x: 0, y: 0, rows: ['#########', '#....#..#', '#....#..#', '#....#..#', '#########'] },
  enemies: {
    eye: {
      behavior: 'sniper_fixed',
      hp: 9,
      radius: 2,
      shot: { every: 0.5, range: 99, speed: 9, radius: 5, damage: 1 },
    },
    hexer: { hp: 9, skills: [{ every: 0.1, telegraph: 60, do: { area: { radius: 50, do: { damage: 1 } } } }] },
    bomb: { hp: 9, skills: [{ every: 0.1, do: { area: { radius: 50, do: { damage: 0 } } } }] },
    slug: { hp: 9, reactions: [{ on: 'spawn', do: { area: { radius: 50, seconds: 60, do: { damage: 0 } } } }] },
  },
});

describeInBrowser('a served pack with walls', () => {
  const playground = usePlayground(cellar);

  it('opens first under its own name, stops a walk at a wall, and shows shots', SLOW, async () => {
    const page = await playground.open('');
    await labelled(page, 'Connection').getByText('Online').waitFor();
    expect(await labelled(page, 'Zone name').textContent()).toBe(cellar.name);
    const { world } = playground.server.zones.get(cellar.name);
    const stage = await page.locator('#stage').boundingBox();
    await page.mouse.click(stage.x + stage.width - 10, stage.y + stage.height / 2);
    const x = async () => world.player(world.players()[0]).x;
    await eventually(x).toBeGreaterThan(70);

    const red = () => pixelsNear(page, [255, 92, 150]);
    const before = await red();
    world.spawn([{ type: 'eye', x: 24, y: 40 }]);
    await eventually(red).toBeGreaterThan(before + 150);
    // The server alone would have let it reach the wall, at 80.
    expect(await x()).toBeLessThan(77);
  });

  it('shows where a skill will land, the ground that one covers, and a blast', SLOW, async () => {
    const { world } = playground.server.zones.get(cellar.name);
    for (const id of world.ids()) world.despawn(id);
    const page = await playground.open('#meadow?pilot=you');
    await labelled(page, 'Connection').getByText('Online').waitFor();
    await eventually(async () => world.shots.count).toBe(0);
    const red = () => pixelsNear(page, [220, 80, 110]);
    // Each adds an outline to the picture.
    for (const [type, x] of [
      ['hexer', 26],
      ['slug', 66],
      ['bomb', 46],
    ]) {
      // The first pictures can be redder than the rest, so the least of several counts.
      const before = Math.min(await red(), await red(), await red(), await red());
      world.spawn([{ type, x, y: 40 }]);
      await eventually(red).toBeGreaterThan(before + 100);
    }
    for (const id of world.ids()) world.despawn(id);
  });

  it('follows an edit of the walls and the types', SLOW, async () => {
    const page = await playground.open('#meadow?pilot=you');
    await labelled(page, 'Connection').getByText('Online').waitFor();
    const zone = playground.server.zones.get(cellar.name);
    const { grid, enemies } = cellar.source;
    const rows = grid.rows.with(2, '#.......#');
    zone.reload(definePack({ ...cellar.source, grid: { ...grid, rows }, enemies: { ...enemies, newt: { hp: 1 } } }));
    await page.getByTitle('newt').waitFor({ state: 'attached' });

    const stage = await page.locator('#stage').boundingBox();
    await page.mouse.click(stage.x + stage.width - 10, stage.y + stage.height / 2);
    await eventually(async () => zone.world.player(zone.world.players().at(-1)).x).toBeGreaterThan(100);
  });
});

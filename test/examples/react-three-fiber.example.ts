import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { describeInBrowser } from '../support/browser.js';
import { countPixels } from '../support/pixels.js';
import { spawnOne, worldOf } from '../support/world.js';
import { install, numberIn, playing } from './example.js';

beforeAll(() => install('react-three-fiber'));

describeInBrowser('the React Three Fiber example', () => {
  const game = playing('react-three-fiber');

  it('draws the horde, scores kills while the ship flies, and starts over', async () => {
    const { page } = game;
    await expect.poll(() => numberIn(page, 'enemies')).toBeGreaterThan(30);
    await expect.poll(() => countPixels(page, [150, 30, 30], [255, 100, 110])).toBeGreaterThan(200);
    await page.keyboard.down('ArrowRight');
    await expect.poll(() => numberIn(page, 'score')).toBeGreaterThan(30);
    await page.keyboard.up('ArrowRight');
    // Read before the next frame, in which the new game may already score.
    const fresh = await page.getByRole('button', { name: 'New game' }).evaluate(async (button) => {
      button.click();
      await Promise.resolve();
      return ['score', 'enemies'].map((id) => document.getElementById(id).textContent);
    });
    expect(fresh).toEqual(['0', '48']);
  });
});

it('the React Three Fiber example plays the same game at 30 and at 240 frames a second', async () => {
  const { enemyStore, playFrame, ship, startGame, useScore } = await import(
    '../../examples/react-three-fiber/src/game.js'
  );
  // The game takes its seed from the clock.
  vi.setSystemTime(1);
  onTestFinished(() => void vi.useRealTimers());
  const [slow, fast] = [30, 240].map((fps) => {
    startGame();
    const course = ship.position.clone();
    for (let frame = 0; frame < 20 * fps; frame++) playFrame(1 / fps, course.setX(frame < 2 * fps ? 1 : 0));
    return { hash: enemyStore.getState().world.hash(), x: ship.position.x, ...useScore.getState() };
  });
  expect(slow.score).toBeGreaterThan(100);
  expect(fast).toEqual(slow);
});

it("writeInstances gives the matrix that Three.js makes for a model which looks at the enemy's target", async () => {
  const { Object3D } = await import('../../examples/react-three-fiber/node_modules/three/build/three.module.js');
  const world = worldOf({ ox: { hp: 5, radius: 5 } });
  spawnOne(world, 'ox', 30, -40, { z: 7 });
  world.step();
  const matrix = new Float32Array(16);
  world.writeInstances(matrix, { matrix: true });
  const model = new Object3D();
  model.position.set(30, 7, -40);
  model.scale.setScalar(5);
  model.lookAt(0, 7, 0);
  model.updateMatrix();
  expect([...matrix]).toEqual(model.matrix.elements.map((value) => expect.closeTo(value, 4)));
});

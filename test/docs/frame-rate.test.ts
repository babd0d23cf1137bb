// Runs the manual's game loops as they are written, on a slow screen and on a fast one.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newProject, PAGES, write } from './pages.js';

const blocksOf = (page) => PAGES.find(({ path }) => path === page).blocks;

function printed(input, cwd) {
  return execFileSync(process.execPath, ['--input-type=module'], { input, cwd, encoding: 'utf8' });
}

test("the README's loop plays the same game at 30 and at 240 frames a second", () => {
  const { code } = blocksOf('README.md').find(({ language }) => language === 'js');
  expect(code).toContain('const FPS = 60');
  const folder = newProject();
  const [slow, fast] = [30, 240].map((fps) =>
    printed(`${code.replace('const FPS = 60', `const FPS = ${fps}`)}console.log(world.tick, world.hash());`, folder),
  );
  expect(slow).toMatch(/XP.*^1800 /ms);
  expect(fast).toBe(slow);
});

/** The little of a browser that the game needs, with a clock that the test winds. */
const PAGE = `
  const listeners = {};
  let nextFrame;
  const blindPen = new Proxy({}, { get: () => () => {} });
  const document = { getElementsByTagName: () => [{ getContext: () => blindPen }] };
  const addEventListener = (name, listener) => (listeners[name] = listener);
  const requestAnimationFrame = (frame) => (nextFrame = frame);
`;

test.each([
  { ending: 'while the hero lives', seconds: 9, key: 'ArrowRight', alive: true },
  { ending: "up to the hero's fall", seconds: 180, key: 'Shift', alive: false },
])('the horde game is the same at 30 and at 240 frames a second, $ending', ({ seconds, key, alive }) => {
  const folder = newProject();
  const files = Object.fromEntries(blocksOf('docs/guides/horde-game.md').map(({ file, code }) => [file, code]));
  write(folder, 'pack.js', files['pack.js']);
  const [slow, fast] = [30, 240].map((fps) => {
    const player = `
      for (let frame = 0; frame <= ${seconds * fps} && hero.hp > 0; frame++) {
        nextFrame(5000 + (frame * 1000) / ${fps});
        if (frame === ${8 * fps}) listeners.keydown({ key: '${key}' });
      }
      console.log(JSON.stringify({ ...hero, tick: world.tick, hash: world.hash() }));`;
    return JSON.parse(printed(PAGE + files['main.js'] + player, folder));
  });
  expect(slow.xp).toBeGreaterThan(0);
  expect(slow.hp > 0).toBe(alive);
  expect(fast).toEqual(slow);
});

import { measureOverlap } from './overlap.js';
import { crowdOf, playerAt } from './scenes.js';

/** A turn is as long as the time between Mobwright's sorts, so that each pays for one. */
const STEPS_A_TURN = 32;
const TURNS = 7;

/** Processor time, which leaves out waiting for a core. Windows counts it too coarsely, and gets the clock instead. */
function microseconds() {
  if (process.platform === 'win32') return performance.now() * 1000;
  const { user, system } = process.cpuUsage();
  return user + system;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Times each peer on one scene. They take turns in one process, so that a busy machine slows them alike.
 *
 * A peer is `{ name, start(crowd) }`. `start` returns `{ step(playerX, playerY), places() }`, and `places` returns
 * `{ count, x, y, radius }`.
 */
export function race(peers, scene, count) {
  const crowd = crowdOf(scene, count);
  const runners = peers.map((peer) => ({ peer, running: peer.start(crowd), steps: 0, turns: [] }));
  const run = (runner, steps) => {
    const start = microseconds();
    for (let step = 0; step < steps; step++) {
      const player = playerAt(runner.steps++);
      runner.running.step(player.x, player.y);
    }
    return ((microseconds() - start) * 1000) / steps / count;
  };
  // A small crowd's scene is over before the compiler has optimised anything, so each peer first plays copies of it.
  for (const peer of peers) {
    for (let played = count; played < 20_000; played += count) {
      run({ running: peer.start(crowd), steps: 0 }, scene.warmUp);
    }
  }
  for (const runner of runners) run(runner, scene.warmUp);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const runner of runners) runner.turns.push(run(runner, STEPS_A_TURN));
  }
  return runners.map(({ peer, running, turns }) => ({
    peer,
    nanoseconds: median(turns),
    ...measureOverlap(running.places()),
  }));
}

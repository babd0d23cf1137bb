// npm run bench -- walls: what walls and wandering cost, against chasers on open ground.
import { PACES, STEPS_A_TURN } from './heat.js';
import { start } from './peers/mobwright.js';
import { spread } from './scenes/crowds.js';
import { maze } from './scenes/maze.js';
import { residents } from './scenes/residents.js';
import { median, ratioOf, takeTurns } from './timing.js';

/** @import { Runner } from './types.js' */

/** Long enough for each world to pay for its sorts, its flow fields and a look by every hunter. */
const calls = 2 * STEPS_A_TURN;

/**
 * @param {string} name
 * @param {number} limit
 * @param {...Pick<Runner, 'step'>} scenes
 */
function compare(name, limit, ...scenes) {
  takeTurns(scenes, { turns: 4, calls });
  const [own, other] = takeTurns(scenes, { turns: PACES.full.turns, calls }).map(({ turns }) => turns);
  const ratio = ratioOf(own, other);
  const times = `${median(own).toFixed(2)} against ${median(other).toFixed(2)} ms a step`;
  console.log(`${name}: ${ratio.toFixed(2)}× (${times}); wanted ${limit}× at most`);
  if (!(ratio <= limit)) process.exitCode = 1;
}

compare('10,000 chasers, maze against open ground', 2, maze(10_000), maze(10_000, { walls: false }));
compare('10,000 chasers, no route against a route', 1, maze(10_000, { outside: true }), maze(10_000));
const chasers = start(spread(100_000));
compare('100,000 residents against 100,000 chasers', 1, residents(100_000, { players: 1 }), {
  step: () => chasers.step(0, 0),
});

// One interleaved run of some entries, each an engine on a scene at a size. It also runs in a browser.
import { measureOverlap } from './overlap.js';
import { ENGINES } from './peers/index.js';
import { playerAt } from './scenes/crowds.js';
import { HEADLINE_SIZE, SCENES } from './scenes/index.js';
import { median, percentile, takeTurns, time } from './timing.js';

/** The time between Mobwright's sorts, so that each turn pays for one. */
export const STEPS_A_TURN = 32;
const WARM_UP_STEPS = 8;
/** `rehearsal` is the milliseconds that each engine gets for compiling. */
export const PACES = {
  full: { turns: 7, rehearsal: 250 },
  quick: { turns: 3, rehearsal: 150 },
};
/** In a smaller crowd, compiled code outweighs the enemies. */
const WEIGHED_FROM = 10_000;

/** What must not be freed during a heat, since that would lighten an entry or discard compiled code. */
const kept = [];

/** The milliseconds after which an entry takes no more turns. Most go to the entries that the targets rest on. */
function allowanceOf({ engine }) {
  if (engine === 'mobwright') return 10_000;
  return engine === 'baseline' ? 6000 : 400;
}

/** Does the work that is not the engine's, and returns the function that starts it. */
async function prepare({ engine, scene, count }) {
  const { crowd, world } = SCENES[scene];
  if (world) return () => world(count);
  const { start } = await ENGINES[engine].load();
  const bodies = crowd(count);
  return () => {
    const running = start(bodies);
    let steps = 0;
    return {
      step() {
        const { x, y } = playerAt(steps++);
        running.step(x, y);
      },
      places: () => running.places(),
    };
  };
}

/** A small crowd's scene is over before the compiler has optimised anything, so each engine first plays a spare one. */
async function rehearse(entry, milliseconds) {
  const spare = (await prepare({ ...entry, count: 100 }))();
  for (let used = 0; used < milliseconds; ) used += time(spare.step);
  kept.push(spare);
}

/** Not measured where it would take longer than the turns: in a stack, round a giant, or in the largest crowds. */
const overlapOf = ({ scene, count }, runner) =>
  SCENES[scene].hazard || count > HEADLINE_SIZE ? Number.NaN : measureOverlap(runner.places()).overlap;

/** Returns each entry with its figures. `weigh`, where there is one, gives the bytes that the process holds. */
export async function runHeat(entries, pace, weigh) {
  const firsts = entries.filter((entry, index) => entries.findIndex(({ engine }) => engine === entry.engine) === index);
  for (const entry of firsts) await rehearse(entry, pace.rehearsal);
  const starters = await Promise.all(entries.map(prepare));
  kept.push(starters);

  const runners = [];
  for (const [index, { engine, count }] of entries.entries()) {
    const { unusedBytes } = await ENGINES[engine].load();
    const held = () => (weigh && count >= WEIGHED_FROM ? weigh() - (unusedBytes?.() ?? 0) : Number.NaN);
    const before = held();
    const running = starters[index]();
    for (let step = 0; step < WARM_UP_STEPS; step++) running.step();
    runners.push({ ...running, bytes: (held() - before) / count });
  }

  const steps = runners.map(({ step }) => step);
  const overlaps = () => entries.map((entry, index) => overlapOf(entry, runners[index]));
  // Overlap changes as a scene goes on, so engines are compared after the one turn that all of them take.
  let early;
  const records = takeTurns(steps, {
    turns: pace.turns,
    calls: STEPS_A_TURN,
    allowances: entries.map(allowanceOf),
    afterTurn: () => {
      early ??= overlaps();
    },
  });
  const last = overlaps();
  return records.map(({ calls, turns }, index) => ({
    ...entries[index],
    turns,
    nanoseconds: (median(turns) * 1e6) / entries[index].count,
    medianStep: median(calls),
    slowStep: percentile(calls, 0.99),
    bytes: runners[index].bytes,
    overlap: early[index],
    worstOverlap: Math.max(early[index], last[index]),
  }));
}

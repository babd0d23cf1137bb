// A heat is one run in which several entries take turns, each an engine on a scene at a size. It also runs in a browser.
import { measureOverlap } from './overlap.js';
import { ENGINES, OTHER_BUILD } from './peers/index.js';
import { playFrames, playSteps } from './scenes/frames.js';
import { HEADLINE_SIZE, SCENES } from './scenes/index.js';
import { median, percentile, takeTurns, time } from './timing.js';

/** @import { Entry, Measured, Pace, Runner } from './types.js' */

/** The time between Mobwright's sorts, so that each turn pays for one. */
export const STEPS_A_TURN = 32;
const WARM_UP_STEPS = 8;
export const PACES = {
  full: { turns: 7, rehearsal: 250 },
  quick: { turns: 3, rehearsal: 150 },
};
/** In a smaller crowd, compiled code outweighs the enemies. */
const WEIGHED_FROM = 10_000;

/**
 * What must not be freed during a heat, since that would lighten an entry or discard compiled code.
 * @type {unknown[]}
 */
const kept = [];

/**
 * The milliseconds after which an entry takes no more turns. Most go to the entries that the targets rest on.
 * @param {Entry} entry
 */
function allowanceOf({ engine }) {
  if (['mobwright', OTHER_BUILD, 'baseline'].includes(engine)) return 10_000;
  return engine === 'bitecs' ? 6000 : 400;
}

/**
 * Does the work that is not the engine's, and returns the function that starts it.
 * @param {Entry} entry
 * @param {string} [otherBuild] The URL of the copy of this module that imports the other build.
 * @returns {Promise<() => Runner>}
 */
export async function prepare({ engine, scene, count }, otherBuild = '') {
  if (engine === OTHER_BUILD) {
    /** @type {{ prepare: typeof prepare }} */
    const copy = await import(/* @vite-ignore */ otherBuild);
    return copy.prepare({ engine: 'mobwright', scene, count });
  }
  const { kind, crowd, world } = SCENES[scene];
  if (world) return () => world(count);
  const { start } = await ENGINES[engine].load();
  const bodies = crowd(count);
  return () => (kind === 'frame' ? playFrames(start(bodies), count) : playSteps(start(bodies)));
}

/**
 * A small crowd's scene is over before the compiler has optimised anything, so each engine first plays a spare one.
 * @param {Runner} spare
 * @param {number} milliseconds
 */
function rehearse(spare, milliseconds) {
  for (let used = 0; used < milliseconds; ) used += time(() => playOnce(spare));
  kept.push(spare);
}

/** @param {Runner} runner */
function playOnce({ before, step }) {
  before?.();
  step();
}

/**
 * Not measured where it would take longer than the turns: in a stack, round a giant, or in the largest crowds.
 * @param {Entry} entry
 * @param {Runner} runner
 */
const overlapOf = ({ scene, count }, runner) =>
  SCENES[scene].special || count > HEADLINE_SIZE ? Number.NaN : measureOverlap(runner.places()).overlap;

/**
 * Returns each entry with its figures.
 * @param {Entry[]} entries
 * @param {Pace} pace
 * @param {string} [otherBuild] As for `prepare`.
 * @param {() => number} [weigh] Gives the bytes that the process holds.
 * @returns {Promise<Measured[]>}
 */
export async function runHeat(entries, pace, otherBuild, weigh) {
  for (const entry of new Map(entries.map((each) => [`${each.engine} ${each.scene}`, each])).values()) {
    rehearse((await prepare({ ...entry, count: 100 }, otherBuild))(), pace.rehearsal);
  }
  const starters = await Promise.all(entries.map((entry) => prepare(entry, otherBuild)));
  kept.push(starters);

  /** @type {(Runner & { bytes: number })[]} */
  const runners = [];
  for (const [index, { engine, count }] of entries.entries()) {
    const unusedBytes = engine === OTHER_BUILD ? undefined : (await ENGINES[engine].load()).unusedBytes;
    const held = () => (weigh && count >= WEIGHED_FROM ? weigh() - (unusedBytes?.() ?? 0) : Number.NaN);
    const before = held();
    const runner = starters[index]();
    for (let step = 0; step < WARM_UP_STEPS; step++) playOnce(runner);
    runners.push({ ...runner, bytes: (held() - before) / count });
  }

  const overlaps = () => entries.map((entry, index) => overlapOf(entry, runners[index]));
  /**
   * Overlap changes as a scene goes on, so engines are compared after the one turn that all of them take.
   * @type {number[]}
   */
  let early = [];
  const records = takeTurns(runners, {
    turns: pace.turns,
    calls: STEPS_A_TURN,
    allowances: entries.map(allowanceOf),
    afterTurn: () => {
      if (early.length === 0) early = overlaps();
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

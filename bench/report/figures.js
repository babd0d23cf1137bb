// The generated parts of the documentation, by the name of their markers.
import { LIBRARIES, titleOf } from '../peers/index.js';
import {
  FRAME_SCENES,
  FRAME_SIZES,
  HEADLINE_SIZE,
  KERNEL_SCENES,
  SCENES,
  SIZES,
  STEP_SCENES,
} from '../scenes/index.js';
import { againstReference, lead, ours } from '../targets.js';
import { describeMachine } from './machine.js';
import { rounded, table, targetTable, whole } from './tables.js';

/** @import { Check, HeatResults, Measured, Results } from '../types.js' */

/** The largest size at which all engines run. */
const COMMON_SIZE = 10_000;
const PEERS = ['baseline', 'bitecs', ...LIBRARIES];

/**
 * @param {HeatResults} results
 * @param {string} scene
 */
const entriesOf = ({ heats }, scene) => heats[scene].filter((entry) => entry.scene === scene);
/** @param {number} value */
const timesAt = (value) => `${value.toFixed(value < 20 ? 1 : 0)}×`;

/** @param {Results} results */
function headline(results) {
  const [spread, piled, mixed] = FRAME_SCENES.map((scene) =>
    ((ours(results, scene, 'nanoseconds') * HEADLINE_SIZE) / 1e6).toFixed(1),
  );
  const leads = FRAME_SCENES.map((scene) => timesAt(lead(results, scene, 'baseline', HEADLINE_SIZE)));
  const libraries = ['spread', 'piled'].map((scene) =>
    timesAt(Math.min(...LIBRARIES.map((engine) => lead(results, scene, engine, COMMON_SIZE)))),
  );
  return (
    'A whole frame of 100,000 chasers (the step, eight queries, and every place copied for the renderer) takes ' +
    `${spread} ms on one core when they are spread out, ${piled} ms when they are piled up, and ${mixed} ms when piled ` +
    `with mixed radii. That is ${leads[0]}, ${leads[1]} and ${leads[2]} as fast as a hand-written loop over sorted typed ` +
    `arrays. A step of 10,000, spread and piled, is ${libraries.join(' and ')} as fast as in the best of ` +
    'recast-navigation, Rapier and Yuka.'
  );
}

/**
 * The scenes that are judged against a reference, in both runtimes.
 * @param {Results} results
 */
function costTable(results) {
  const rows = ['columns', 'frame-arena', 'shots', 'steer'].map((scene) => [
    SCENES[scene].title,
    ...[results, results.chromium].map((runtime) => {
      if (!runtime) return 'not run';
      const milliseconds = rounded((ours(runtime, scene, 'nanoseconds') * HEADLINE_SIZE) / 1e6);
      return `${milliseconds} ms, ${againstReference(runtime, scene).toFixed(2)}×`;
    }),
  ]);
  return table(['Scene', 'Node', 'Chromium'], rows);
}

/**
 * A row for each scene and engine, and a column for each size.
 * @param {HeatResults} results
 * @param {string[]} scenes
 * @param {number[]} sizes
 */
function timeTable(results, scenes, sizes) {
  const rows = scenes.flatMap((scene) => {
    const entries = entriesOf(results, scene);
    return [...new Set(entries.map(({ engine }) => engine))].map((engine, index) => [
      index === 0 ? SCENES[scene].title : '',
      titleOf(engine),
      ...sizes.map((size) => {
        const found = entries.find((entry) => entry.engine === engine && entry.count === size);
        return found ? rounded(found.nanoseconds) : 'skipped';
      }),
    ]);
  });
  return table(['Scene', 'Engine', ...sizes.map(whole)], rows);
}

/** @param {Measured[]} entries */
const detailTable = (entries) =>
  table(
    ['Scene', 'Enemies', 'Engine', 'Median step, ms', '99th percentile, ms', 'Bytes an enemy', 'Overlap'],
    entries.map(({ scene, count, engine, medianStep, slowStep, bytes, overlap }) => [
      SCENES[scene].title,
      whole(count),
      titleOf(engine),
      rounded(medianStep),
      rounded(slowStep),
      whole(bytes),
      overlap.toFixed(2),
    ]),
  );

/** @param {Results} results */
function details(results) {
  /** @type {(count: number) => (scene: string) => Measured[]} */
  const at = (count) => (scene) => entriesOf(results, scene).filter((entry) => entry.count === count);
  const large = STEP_SCENES.flatMap(at(HEADLINE_SIZE)).filter(({ engine }) => engine === 'mobwright');
  return detailTable([...large, ...KERNEL_SCENES.flatMap(at(COMMON_SIZE))]);
}

/** @param {Results} results */
function inChromium({ chromium }) {
  if (!chromium) return 'This run had no browser.';
  const sizes = [...new Set(Object.values(chromium.heats)[0].map(({ count }) => count))];
  return timeTable(chromium, [...FRAME_SCENES, ...KERNEL_SCENES], sizes);
}

/**
 * A peer is better where its figure is lower by more than rounding.
 * @type {{ name: string, figure: 'nanoseconds' | 'bytes' | 'overlap', show: (value: number) => string }[]}
 */
const CONTESTS = [
  { name: 'Time, ns an enemy', figure: 'nanoseconds', show: rounded },
  { name: 'Bytes an enemy', figure: 'bytes', show: whole },
  { name: 'Overlap', figure: 'overlap', show: (value) => value.toFixed(2) },
];

/**
 * For each measure and peer: how often the peer did better, and its widest win.
 * @param {Results} results
 */
function peersAhead(results) {
  const all = [...FRAME_SCENES, ...KERNEL_SCENES].flatMap((scene) => entriesOf(results, scene));
  const rows = CONTESTS.flatMap(({ name, figure, show }) =>
    PEERS.flatMap((engine) => {
      const cases = all
        .filter((entry) => entry.engine === engine && !Number.isNaN(entry[figure]))
        .map(({ scene, count, [figure]: theirs }) => ({
          scene,
          count,
          theirs,
          own: ours(results, scene, figure, count),
        }));
      const wins = cases.filter(({ theirs, own }) => theirs < own && show(theirs) !== show(own));
      if (wins.length === 0) return [];
      const [{ scene, count, theirs, own }] = wins.toSorted((a, b) => a.theirs / a.own - b.theirs / b.own);
      const widest = `${show(theirs)} against our ${show(own)} (${scene}, ${whole(count)})`;
      return [[name, titleOf(engine), `${wins.length} of ${cases.length}`, widest]];
    }),
  );
  return rows.length > 0
    ? table(['Measure', 'Peer', 'Cases won', 'Widest win'], rows)
    : 'No peer did better on any measure.';
}

/**
 * @param {Results} results
 * @param {Check[]} checks
 * @returns {Record<string, string>}
 */
export const figuresOf = (results, checks) => ({
  headline: headline(results),
  targets: targetTable(checks),
  frames: timeTable(results, FRAME_SCENES, FRAME_SIZES),
  costs: costTable(results),
  times: timeTable(results, STEP_SCENES, SIZES),
  details: details(results),
  chromium: inChromium(results),
  'peers-ahead': peersAhead(results),
  machine: describeMachine(results.chromium?.version),
});

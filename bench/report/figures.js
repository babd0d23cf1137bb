// The generated parts of the documentation, by the name of their markers.
import { ENGINES, LIBRARIES } from '../peers/index.js';
import { HEADLINE_SIZE, KERNEL_SCENES, MAIN_SCENES, SCENES, SIZES } from '../scenes/index.js';
import { lead, ours } from '../targets.js';
import { describeMachine } from './machine.js';
import { rounded, table, targetTable, whole } from './tables.js';

/** The largest size at which all engines run. */
const COMMON_SIZE = 10_000;
const PEERS = ['baseline', ...LIBRARIES];

const entriesOf = ({ heats }, scene) => heats[scene].filter((entry) => entry.scene === scene);
const timesAt = (value) => `${value.toFixed(value < 20 ? 1 : 0)}×`;

function headline(results) {
  const both = (figure) => ['spread', 'piled'].map(figure);
  const steps = both((scene) => ((ours(results, scene).nanoseconds * HEADLINE_SIZE) / 1e6).toFixed(1));
  const grid = both((scene) => timesAt(lead(results, scene, 'baseline', HEADLINE_SIZE)));
  const libraries = both((scene) =>
    timesAt(Math.min(...LIBRARIES.map((engine) => lead(results, scene, engine, COMMON_SIZE)))),
  );
  return (
    `A whole step of 100,000 chasers takes ${steps[0]} ms on one core when they are spread out, and ${steps[1]} ms when ` +
    `they are piled up: ${grid.join(' and ')} as fast as bitECS with a tuned hash grid. With 10,000, Mobwright is ` +
    `${libraries.join(' and ')} as fast as the best of recast-navigation, Rapier and Yuka.`
  );
}

/** A row for each scene and engine, and a column for each size. */
function timeTable(results, scenes, sizes) {
  const rows = scenes.flatMap((scene) => {
    const entries = entriesOf(results, scene);
    return [...new Set(entries.map(({ engine }) => engine))].map((engine, index) => [
      index === 0 ? SCENES[scene].title : '',
      ENGINES[engine].title,
      ...sizes.map((size) => {
        const found = entries.find((entry) => entry.engine === engine && entry.count === size);
        return found ? rounded(found.nanoseconds) : 'skipped';
      }),
    ]);
  });
  return table(['Scene', 'Engine', ...sizes.map(whole)], rows);
}

const detailTable = (entries) =>
  table(
    ['Scene', 'Enemies', 'Engine', 'Median step, ms', '99th percentile, ms', 'Bytes an enemy', 'Overlap'],
    entries.map(({ scene, count, engine, medianStep, slowStep, bytes, overlap }) => [
      SCENES[scene].title,
      whole(count),
      ENGINES[engine].title,
      rounded(medianStep),
      rounded(slowStep),
      whole(bytes),
      overlap.toFixed(2),
    ]),
  );

function details(results) {
  const at = (count) => (scene) => entriesOf(results, scene).filter((entry) => entry.count === count);
  const large = MAIN_SCENES.map((scene) => ours(results, scene));
  return detailTable([...large, ...KERNEL_SCENES.flatMap(at(COMMON_SIZE))]);
}

function inChromium({ chromium }) {
  if (!chromium) return 'This run had no browser.';
  const sizes = [...new Set(Object.values(chromium.heats)[0].map(({ count }) => count))];
  return timeTable(chromium, KERNEL_SCENES, sizes);
}

/** A peer is better where its figure is lower by more than rounding. */
const CONTESTS = [
  { name: 'Time, ns an enemy', figure: 'nanoseconds', show: rounded },
  { name: 'Bytes an enemy', figure: 'bytes', show: whole },
  { name: 'Overlap', figure: 'overlap', show: (value) => value.toFixed(2) },
];

/** For each measure and peer: how often the peer did better, and its widest win. */
function peersAhead(results) {
  const all = KERNEL_SCENES.flatMap((scene) => entriesOf(results, scene));
  const rows = CONTESTS.flatMap(({ name, figure, show }) =>
    PEERS.flatMap((engine) => {
      const cases = all
        .filter((entry) => entry.engine === engine && !Number.isNaN(entry[figure]))
        .map(({ scene, count, [figure]: theirs }) => ({
          scene,
          count,
          theirs,
          own: ours(results, scene, count)[figure],
        }));
      const wins = cases.filter(({ theirs, own }) => theirs < own && show(theirs) !== show(own));
      if (wins.length === 0) return [];
      const [{ scene, count, theirs, own }] = wins.toSorted((a, b) => a.theirs / a.own - b.theirs / b.own);
      const widest = `${show(theirs)} against our ${show(own)} (${scene}, ${whole(count)})`;
      return [[name, ENGINES[engine].title, `${wins.length} of ${cases.length}`, widest]];
    }),
  );
  return rows.length > 0
    ? table(['Measure', 'Peer', 'Cases won', 'Widest win'], rows)
    : 'No peer did better on any measure.';
}

export const figuresOf = (results, checks) => ({
  headline: headline(results),
  targets: targetTable(checks),
  times: timeTable(results, MAIN_SCENES, SIZES),
  details: details(results),
  chromium: inChromium(results),
  'peers-ahead': peersAhead(results),
  machine: describeMachine(results.chromium?.version),
});

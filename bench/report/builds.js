// Compares this build with the one that `--against` names.
import { OTHER_BUILD } from '../peers/index.js';
import { SCENES } from '../scenes/index.js';
import { median, percentile, turnRatios } from '../timing.js';
import { rounded, table, whole } from './tables.js';

/** @import { HeatResults, Results } from '../types.js' */

/** A build counts as slower, or faster, if it is so by more than this factor in three turns out of four. */
const NOISE = 1.05;

/**
 * The heats as they would be had the other build been the only Mobwright, so that the targets can judge it too.
 * @param {Results} results
 * @returns {Results}
 */
export function asOtherBuild({ heats, chromium }) {
  /** @param {HeatResults['heats']} all */
  const swapped = (all) =>
    Object.fromEntries(
      Object.entries(all).map(([scene, entries]) => [
        scene,
        entries
          .filter(({ engine }) => engine !== 'mobwright')
          .map((entry) => (entry.engine === OTHER_BUILD ? { ...entry, engine: 'mobwright' } : entry)),
      ]),
    );
  return { heats: swapped(heats), chromium: chromium && { ...chromium, heats: swapped(chromium.heats) } };
}

/** @param {number[]} ratios This build's time over the other's, turn by turn. */
function verdictOf(ratios) {
  if (percentile(ratios, 0.25) > NOISE) return 'SLOWER';
  return percentile(ratios, 0.75) < 1 / NOISE ? 'faster' : 'no clear difference';
}

/**
 * @param {string} runtime
 * @param {HeatResults} [results]
 */
function rowsOf(runtime, { heats } = { heats: {} }) {
  return Object.entries(heats).flatMap(([scene, all]) => {
    const entries = all.filter((entry) => entry.scene === scene);
    return entries.flatMap(({ engine, count, turns }) => {
      const other = entries.find((entry) => entry.engine === OTHER_BUILD && entry.count === count);
      if (engine !== 'mobwright' || !other) return [];
      const ratios = turnRatios(turns, other.turns);
      const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
      const times = [turns, other.turns].map((each) => rounded(median(each)));
      return [
        [
          SCENES[scene].title,
          whole(count),
          runtime,
          ...times,
          `${median(ratios).toFixed(2)}×`,
          range,
          verdictOf(ratios),
        ],
      ];
    });
  });
}

/** @param {Results} results */
export function compareBuilds(results) {
  const rows = [...rowsOf('Node', results), ...rowsOf('Chromium', results.chromium)];
  const head = ['Scene', 'Enemies', 'In', 'This build, ms', 'The other, ms', 'Time', 'By turn', 'This build is'];
  return { report: rows.length > 0 ? table(head, rows) : '', slower: rows.some((row) => row.includes('SLOWER')) };
}

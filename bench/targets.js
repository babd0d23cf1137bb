// What Mobwright promises. Each row names what it `needs` run, and turns the results into checks.
import { LIBRARIES } from './peers/index.js';
import { BURSTS } from './scenes/bursts.js';
import { CALM_WORLDS } from './scenes/calm.js';
import { HEADLINE_SIZE, KERNEL_SCENES, MAIN_SCENES, SIZES } from './scenes/index.js';
import { ratioOf } from './timing.js';

const times = (value) => `${Number(value.toFixed(value < 20 ? 2 : 0))}×`;
const plain = (value) => `${Number(value.toFixed(2))}`;
const unit = (name) => (value) => `${Math.round(value)} ${name}`;

// A value that was not measured is NaN, and its check has no verdict.
const check = (measure, bound, value, show, met) => ({
  measure,
  target: bound,
  result: Number.isNaN(value) ? '' : show(value),
  verdict: Number.isNaN(value) ? 'not run' : met ? 'met' : 'missed',
});
const atLeast = (measure, limit, value, show = times) =>
  check(measure, `at least ${show(limit)}`, value, show, value >= limit);
const atMost = (measure, limit, value, show = times) =>
  check(measure, `at most ${show(limit)}`, value, show, value <= limit);

/** Checks the highest of some `[where, value]` cases, and says which that was. */
function worstAtMost(measure, limit, cases, show) {
  const [where, value] = cases.filter(([, each]) => !Number.isNaN(each)).sort((a, b) => b[1] - a[1])[0] ?? [
    '',
    Number.NaN,
  ];
  const row = atMost(measure, limit, value, show);
  return { ...row, result: row.result && `${row.result} (${where})` };
}

/** The entry for an engine and a size in the heat of a scene. A compared scene's heat holds plain chasers too. */
const entry = ({ heats }, heat, engine, count, scene = heat) =>
  heats[heat]?.find((each) => each.engine === engine && each.count === count && each.scene === scene);
export const ours = (results, scene, count = HEADLINE_SIZE) => entry(results, scene, 'mobwright', count);
const ratio = (one, other) => (one && other ? ratioOf(one.turns, other.turns) : Number.NaN);
export const lead = (results, scene, engine, count) =>
  ratio(entry(results, scene, engine, count), ours(results, scene, count));
const againstChasers = (results, scene) =>
  ratio(ours(results, scene), entry(results, scene, 'mobwright', HEADLINE_SIZE, 'spread'));

const CROWDS = ['spread', 'piled'];

export const TARGETS = {
  baseline: {
    needs: { scenes: CROWDS, sizes: [HEADLINE_SIZE], engines: ['baseline'] },
    checks: (results) =>
      Object.entries({ spread: 3.5, piled: 5 }).flatMap(([scene, limit]) => [
        atLeast(`100,000 ${scene}: speed against the baseline`, limit, lead(results, scene, 'baseline', HEADLINE_SIZE)),
        atMost(`100,000 ${scene}: overlap`, 0.25, ours(results, scene)?.worstOverlap ?? Number.NaN, plain),
      ]),
  },
  libraries: {
    needs: { scenes: CROWDS, sizes: [10_000], engines: LIBRARIES },
    checks: (results) =>
      Object.entries({ spread: 20, piled: 40 }).map(([scene, limit]) => {
        const least = Math.min(...LIBRARIES.map((engine) => lead(results, scene, engine, 10_000)));
        return atLeast(`10,000 ${scene}: speed against the fastest library`, limit, least);
      }),
  },
  small: {
    needs: { scenes: KERNEL_SCENES, sizes: [100, 1000], engines: ['baseline'] },
    checks: (results) =>
      [100, 1000].map((count) =>
        worstAtMost(
          `${count.toLocaleString('en')} enemies: time against the baseline`,
          1,
          KERNEL_SCENES.map((scene) => [scene, 1 / lead(results, scene, 'baseline', count)]),
        ),
      ),
  },
  arena: {
    needs: { scenes: ['arena'], sizes: [HEADLINE_SIZE] },
    checks: (results) => [
      atMost(
        '100,000 of `arena`, 1,000 queries and hits a step: time against chasers',
        2.5,
        againstChasers(results, 'arena'),
      ),
    ],
  },
  p99: {
    needs: { scenes: MAIN_SCENES, sizes: [HEADLINE_SIZE] },
    checks: (results) => [
      worstAtMost(
        '100,000: 99th-percentile step against the median',
        2,
        MAIN_SCENES.map((scene) => [scene, ours(results, scene)?.slowStep / ours(results, scene)?.medianStep]),
      ),
    ],
  },
  scaling: {
    needs: { scenes: MAIN_SCENES, sizes: SIZES },
    checks: (results) => [
      worstAtMost(
        'Ten times the enemies, up to 1,000,000: time',
        13,
        MAIN_SCENES.flatMap((scene) =>
          SIZES.map((count) => [
            `${scene}, to ${count.toLocaleString('en')}`,
            ratio(ours(results, scene, count), ours(results, scene, count / 10)),
          ]),
        ),
      ),
    ],
  },
  uneven: {
    needs: { scenes: ['apart', 'giant'], sizes: [HEADLINE_SIZE] },
    checks: (results) => [
      atMost('Two crowds far apart: time against the usual step', 2, againstChasers(results, 'apart')),
      atMost('One giant among the small: time against the usual step', 2, againstChasers(results, 'giant')),
    ],
  },
  point: {
    needs: { scenes: ['point'], sizes: [HEADLINE_SIZE] },
    checks: (results) => [atMost('All on one point: time against the usual step', 8, againstChasers(results, 'point'))],
  },
  pool: {
    needs: { probe: 'fullPool' },
    checks: ({ fullPool = Number.NaN }) => [atMost('A batch into a full pool 100 times larger: time', 4, fullPool)],
  },
  bursts: {
    needs: { probe: 'bursts' },
    checks: ({ bursts }) =>
      Object.keys(BURSTS).map((name) => atMost(`Ten times the ${name}: time`, 20, bursts?.[name] ?? Number.NaN)),
  },
  garbage: {
    needs: { probe: 'garbage' },
    checks: ({ garbage }) =>
      Object.keys(CALM_WORLDS).map((name) => {
        const bytes = garbage?.[name] ?? Number.NaN;
        return check(`Garbage in a step of 1,000 with no events: ${name}`, 'none', bytes, unit('bytes'), bytes === 0);
      }),
  },
  memory: {
    needs: { scenes: MAIN_SCENES, sizes: [HEADLINE_SIZE], probe: 'smallWorlds' },
    checks: (results) => [
      worstAtMost(
        'Memory for each of 100,000 enemies',
        400,
        MAIN_SCENES.map((scene) => [scene, ours(results, scene)?.bytes ?? Number.NaN]),
        unit('bytes'),
      ),
      atMost('Memory for 1,000 small worlds', 300, results.smallWorlds?.megabytes ?? Number.NaN, unit('MB')),
    ],
  },
};

// What Mobwright promises. Each row names what it `needs` run, and turns the results into checks.
import { LIBRARIES } from './peers/index.js';
import { BURSTS } from './scenes/bursts.js';
import { CALM_WORLDS } from './scenes/calm.js';
import { FRAME_SCENES, HEADLINE_SIZE, KERNEL_SCENES, SCENES, SIZES, STEP_SCENES } from './scenes/index.js';
import { ratioOf } from './timing.js';

/** @import { Check, HeatResults, Measured, Target } from './types.js' */
/** @typedef {(value: number) => string} Show */

/** @type {Show} */
const times = (value) => `${Number(value.toFixed(value < 20 ? 2 : 0))}×`;
/** @type {Show} */
const plain = (value) => `${Number(value.toFixed(2))}`;
/** @type {(name: string) => Show} */
const unit = (name) => (value) => `${Math.round(value)} ${name}`;

/**
 * A value that was not measured is NaN, and its check has no verdict.
 * @type {(measure: string, bound: string, value: number, show: Show, met: boolean) => Check}
 */
const check = (measure, bound, value, show, met) => ({
  measure,
  target: bound,
  result: Number.isNaN(value) ? '' : show(value),
  verdict: Number.isNaN(value) ? 'not run' : met ? 'met' : 'missed',
});
/** @type {(measure: string, limit: number, value: number, show?: Show) => Check} */
const atLeast = (measure, limit, value, show = times) =>
  check(measure, `at least ${show(limit)}`, value, show, value >= limit);
/** @type {typeof atLeast} */
const atMost = (measure, limit, value, show = times) =>
  check(measure, `at most ${show(limit)}`, value, show, value <= limit);

/**
 * Checks the highest of some cases, and says which that was.
 * @param {string} measure
 * @param {number} limit
 * @param {[where: string, value: number][]} cases
 * @param {Show} [show]
 */
function worstAtMost(measure, limit, cases, show) {
  const measured = cases.filter(([, each]) => !Number.isNaN(each));
  const [where, value] = measured.sort((a, b) => b[1] - a[1])[0] ?? ['', Number.NaN];
  const row = atMost(measure, limit, value, show);
  return { ...row, result: row.result && `${row.result} (${where})` };
}

/**
 * The entry for an engine and a size in the heat of a scene. The heat may hold a reference from another `scene` too.
 * @type {(results: HeatResults, heat: string, engine: string, count: number, scene?: string) => Measured | undefined}
 */
const entry = ({ heats }, heat, engine, count, scene = heat) =>
  heats[heat]?.find((each) => each.engine === engine && each.count === count && each.scene === scene);

/**
 * One of Mobwright's figures.
 * @param {HeatResults} results
 * @param {string} scene
 * @param {Exclude<keyof Measured, 'engine' | 'scene' | 'turns'>} figure
 */
export const ours = (results, scene, figure, count = HEADLINE_SIZE) =>
  entry(results, scene, 'mobwright', count)?.[figure] ?? Number.NaN;

/** @type {(one?: Measured, other?: Measured) => number} */
const ratio = (one, other) => (one && other ? ratioOf(one.turns, other.turns) : Number.NaN);

/**
 * How many times as fast as an engine Mobwright is.
 * @type {(results: HeatResults, scene: string, engine: string, count: number) => number}
 */
export const lead = (results, scene, engine, count) =>
  ratio(entry(results, scene, engine, count), entry(results, scene, 'mobwright', count));

/**
 * A scene's time over that of its reference.
 * @param {HeatResults} results
 * @param {string} scene
 */
export function againstReference(results, scene) {
  const { reference, size = HEADLINE_SIZE } = SCENES[scene];
  const other = reference && entry(results, scene, reference.engine, reference.count ?? size, reference.scene);
  return ratio(entry(results, scene, 'mobwright', size), other);
}

/** @type {(scene: string, measure: string, limit: number) => Target} */
const referenceTarget = (scene, measure, limit) => ({
  needs: { scenes: [scene], sizes: [SCENES[scene].size ?? HEADLINE_SIZE] },
  checks: (results) => [atMost(measure, limit, againstReference(results, scene))],
});

/** @type {(count: number, scene: string) => string} */
const frameOf = (count, scene) => `A frame of ${count.toLocaleString('en')} ${scene.replace('frame-', '')}`;

const CROWDS = ['spread', 'piled'];
const LARGE = [HEADLINE_SIZE, 10_000];
const SMALL = [100, 1000];

/** @type {Record<string, Target>} */
export const TARGETS = {
  frame: {
    needs: { scenes: FRAME_SCENES, sizes: LARGE, engines: ['baseline'] },
    checks: (results) =>
      LARGE.flatMap((count) => [
        ...Object.entries({ 'frame-spread': 2, 'frame-piled': 3, 'frame-mixed': 4 }).map(([scene, limit]) =>
          atLeast(
            `${frameOf(count, scene)}: speed against the baseline`,
            limit,
            lead(results, scene, 'baseline', count),
          ),
        ),
        worstAtMost(
          `Frames of ${count.toLocaleString('en')}: overlap`,
          0.25,
          FRAME_SCENES.map((scene) => [scene, ours(results, scene, 'worstOverlap', count)]),
          plain,
        ),
      ]),
  },
  'frame-chromium': {
    needs: { scenes: FRAME_SCENES, sizes: LARGE, engines: ['baseline'], chromium: true },
    checks: ({ chromium = { heats: {} } }) =>
      LARGE.flatMap((count) =>
        FRAME_SCENES.map((scene) =>
          atLeast(
            `${frameOf(count, scene)}, in Chromium: speed against the baseline`,
            2,
            lead(chromium, scene, 'baseline', count),
          ),
        ),
      ),
  },
  'frame-small': {
    needs: { scenes: FRAME_SCENES, sizes: SMALL, engines: ['baseline'] },
    checks: (results) =>
      SMALL.map((count) =>
        worstAtMost(
          `A frame of ${count.toLocaleString('en')}: time against the baseline`,
          1,
          FRAME_SCENES.map((scene) => [scene, 1 / lead(results, scene, 'baseline', count)]),
        ),
      ),
  },
  columns: referenceTarget('columns', "Reading all `columns` of 100,000: time against the baseline's frame", 0.2),
  'frame-arena': referenceTarget('frame-arena', 'A frame of 100,000 of `arena` under fire: time against chasers', 2),
  steer: referenceTarget('steer', 'A step of 100,000 with `steer`: time against built-in chasers', 3),
  'steer-all': referenceTarget('steer-all', 'A step of 100,000 with `steerAll`: time against built-in chasers', 1.5),
  shots: referenceTarget('shots', '100,000 shots, stepped and read: time against a frame of chasers', 0.5),
  patterns: referenceTarget('patterns', '100,000 shots that curve and speed up: time against straight ones', 1.5),
  'player-shots': referenceTarget(
    'player-shots',
    "A frame of 10,000 with 10,000 of the player's shots: time against none",
    3,
  ),
  casters: referenceTarget('casters', 'A frame of 10,000 with a status and three skills each: time against chasers', 3),
  armies: referenceTarget('armies', 'A frame of 50,000 against 50,000: time against 100,000 chasers', 3),
  'armies-grown': referenceTarget('armies-grown', 'Ten times the armies, to 100,000: time', 13),
  step: {
    needs: { scenes: CROWDS, sizes: [HEADLINE_SIZE], engines: ['bitecs'] },
    checks: (results) =>
      Object.entries({ spread: 3.5, piled: 5 }).flatMap(([scene, limit]) => [
        atLeast(
          `A step of 100,000 ${scene}: speed against bitECS`,
          limit,
          lead(results, scene, 'bitecs', HEADLINE_SIZE),
        ),
        atMost(`A step of 100,000 ${scene}: overlap`, 0.25, ours(results, scene, 'worstOverlap'), plain),
      ]),
  },
  libraries: {
    needs: { scenes: CROWDS, sizes: [10_000], engines: LIBRARIES },
    checks: (results) =>
      Object.entries({ spread: 20, piled: 40 }).map(([scene, limit]) => {
        const least = Math.min(...LIBRARIES.map((engine) => lead(results, scene, engine, 10_000)));
        return atLeast(`A step of 10,000 ${scene}: speed against the fastest library`, limit, least);
      }),
  },
  small: {
    needs: { scenes: KERNEL_SCENES, sizes: SMALL, engines: ['bitecs'] },
    checks: (results) =>
      SMALL.map((count) =>
        worstAtMost(
          `A step of ${count.toLocaleString('en')}: time against bitECS`,
          1,
          KERNEL_SCENES.map((scene) => [scene, 1 / lead(results, scene, 'bitecs', count)]),
        ),
      ),
  },
  arena: referenceTarget('arena', '100,000 of `arena`, 1,000 queries and hits a step: time against chasers', 2.5),
  p99: {
    needs: { scenes: STEP_SCENES, sizes: [HEADLINE_SIZE] },
    checks: (results) => [
      worstAtMost(
        '100,000: 99th-percentile step against the median',
        2,
        STEP_SCENES.map((scene) => [scene, ours(results, scene, 'slowStep') / ours(results, scene, 'medianStep')]),
      ),
    ],
  },
  scaling: {
    needs: { scenes: STEP_SCENES, sizes: SIZES },
    checks: (results) => [
      worstAtMost(
        'Ten times the enemies, up to 1,000,000: time',
        13,
        STEP_SCENES.flatMap((scene) =>
          SIZES.map(
            (count) =>
              /** @type {[string, number]} */ ([
                `${scene}, to ${count.toLocaleString('en')}`,
                ratio(entry(results, scene, 'mobwright', count), entry(results, scene, 'mobwright', count / 10)),
              ]),
          ),
        ),
      ),
    ],
  },
  uneven: {
    needs: { scenes: ['apart', 'giant'], sizes: [HEADLINE_SIZE] },
    checks: (results) => [
      atMost('Two crowds far apart: time against the usual step', 2, againstReference(results, 'apart')),
      atMost('One giant among the small: time against the usual step', 2, againstReference(results, 'giant')),
    ],
  },
  point: referenceTarget('point', 'All on one point: time against the usual step', 8),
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
    needs: { scenes: STEP_SCENES, sizes: [HEADLINE_SIZE], probe: 'smallWorlds' },
    checks: (results) => [
      worstAtMost(
        'Memory for each of 100,000 enemies',
        400,
        STEP_SCENES.map((scene) => [scene, ours(results, scene, 'bytes')]),
        unit('bytes'),
      ),
      atMost('Memory for 1,000 small worlds', 300, results.smallWorlds?.megabytes ?? Number.NaN, unit('MB')),
    ],
  },
};

// Turns the command line into the heats and probes to run.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { PACES } from './heat.js';
import { PARTS } from './parts.js';
import { ENGINES, OTHER_BUILD } from './peers/index.js';
import { FRAME_SIZES, HEADLINE_SIZE, KERNEL_SCENES, SCENES, SIZES } from './scenes/index.js';
import { TARGETS } from './targets.js';

/** @import { Entry, Heat, Target } from './types.js' */

const CHOICES = {
  row: Object.keys(TARGETS),
  scene: Object.keys(SCENES),
  engine: Object.keys(ENGINES),
  size: SIZES.map(String),
};

/** What Chromium repeats. Its clock is too coarse for the smallest crowds. */
const CHROMIUM = {
  scenes: [...CHOICES.scene.filter((scene) => SCENES[scene].kind === 'frame'), 'steer', ...KERNEL_SCENES],
  engines: ['mobwright', OTHER_BUILD, 'baseline', 'bitecs'],
  sizes: [1000, 10_000, HEADLINE_SIZE],
};

export const USAGE = `Usage: npm run bench [-- [PART] options]

${Object.entries(PARTS)
  .map(([name, { about }]) => `  ${name.padEnd(17)}${about}`)
  .join('\n')}

The options of the engine's part:

  --row NAMES      Only what these targets need: ${CHOICES.row.join(', ')}
  --scene NAMES    Only these scenes: ${CHOICES.scene.join(', ')}
  --engine NAMES   Only Mobwright and these engines: ${CHOICES.engine.join(', ')}
  --size COUNTS    Only these sizes: ${CHOICES.size.join(', ')}
  --quick          Fewer turns and, unless --size or --row asks for more, at most 10,000 enemies
  --chromium       Add Chromium to a run that other options have narrowed
  --against DIR    Take turns with the build of Mobwright in DIR, and with no peer unless --row or --engine asks
  --write          Run everything, and rewrite the figures and the chart of docs/performance.md

Separate several values with commas. The exit code is 1 if a target is missed or, with --against, if a scene is slower.`;

/** @param {string[]} args */
function readOptions(args) {
  const list = /** @type {const} */ ({ type: 'string', multiple: true });
  const flag = /** @type {const} */ ({ type: 'boolean' });
  const { values } = parseArgs({
    args,
    options: {
      ...{ row: list, scene: list, engine: list, size: list },
      ...{ quick: flag, chromium: flag, write: flag, help: flag },
      against: { type: 'string' },
    },
  });
  for (const name of /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES))) {
    values[name] &&= values[name].flatMap((text) => text.split(','));
    const unknown = values[name]?.find((value) => !CHOICES[name].includes(value));
    if (unknown !== undefined) throw new Error(`--${name} takes ${CHOICES[name].join(', ')}; got "${unknown}".`);
  }
  if (values.against !== undefined) {
    // npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
    values.against = resolve(process.env.INIT_CWD ?? '', values.against);
    if (!existsSync(join(values.against, 'dist/index.js')))
      throw new Error(`--against takes the folder of a built Mobwright, but ${values.against} has no dist/index.js.`);
  }
  return values;
}

/**
 * Why an engine sits out an entry, if it does.
 * @param {Entry} entry
 */
function excuse({ engine, scene, count }) {
  if (SCENES[scene].world && engine !== 'mobwright') return 'set up only to chase on open ground';
  const { largest, largestIn } = ENGINES[engine];
  return count > (largestIn?.[scene] ?? largest) ? 'too slow' : '';
}

/**
 * @param {string} scene
 * @param {number[]} sizes
 * @param {string[]} engines
 * @param {boolean} twoBuilds
 */
function heatOf(scene, sizes, engines, twoBuilds) {
  const { kind, special, reference, size = HEADLINE_SIZE } = SCENES[scene];
  const wanted = sizes
    .flatMap((count) => engines.map((engine) => ({ engine, scene, count })))
    .filter(
      ({ engine, count }) => ENGINES[engine].plays.includes(kind) && (kind === 'step' || FRAME_SIZES.includes(count)),
    )
    .filter(({ engine, count }) => !special || (engine === 'mobwright' && count === size));
  const entries = wanted.filter((entry) => !excuse(entry));
  if (reference && sizes.includes(size)) entries.push({ count: size, ...reference });
  return {
    scene,
    entries: entries.flatMap((entry) =>
      twoBuilds && entry.engine === 'mobwright' ? [entry, { ...entry, engine: OTHER_BUILD }] : [entry],
    ),
    skipped: wanted.filter(excuse).map((entry) => ({ ...entry, reason: excuse(entry) })),
  };
}

/**
 * The part of a heat that Chromium repeats.
 * @param {Heat} heat
 */
const inChromium = ({ scene, entries }) => ({
  scene,
  entries: entries.filter(
    ({ engine, count }) =>
      CHROMIUM.scenes.includes(scene) && CHROMIUM.engines.includes(engine) && CHROMIUM.sizes.includes(count),
  ),
});

/** @param {Heat} heat */
const hasEntries = ({ entries }) => entries.length > 0;

/** @param {string[]} args */
export function planFrom(args) {
  const { row, scene, engine, size, quick, chromium, against, write, help } = readOptions(args);
  const whole = !(row || scene || engine || size || quick || against);
  if (write && !whole) throw new Error('--write needs the whole run, so it goes with no other option.');

  /**
   * Each scene gets the sizes and engines of the targets that need it, unless an option names others.
   * @param {Target['needs'][]} needs
   */
  function heatsFor(needs) {
    const heats = CHOICES.scene.map((name) => {
      const own = needs.filter(({ scenes }) => scene || scenes?.includes(name));
      const sizes = size?.map(Number) ?? own.flatMap((each) => each.sizes ?? []);
      const engines = ['mobwright', ...(engine ?? own.flatMap((each) => each.engines ?? []))];
      const runs = own.length > 0 && (scene?.includes(name) ?? true);
      return heatOf(
        name,
        SIZES.filter((each) => runs && sizes.includes(each)),
        CHOICES.engine.filter((each) => engines.includes(each)),
        against !== undefined,
      );
    });
    return heats.filter(hasEntries);
  }

  const rows = row ?? CHOICES.row;
  /** @type {Target['needs']} */
  const everything = {
    scenes: CHOICES.scene,
    sizes: quick ? SIZES.slice(0, 3) : SIZES,
    engines: against ? [] : CHOICES.engine,
  };
  const needs = row?.map((name) => TARGETS[name].needs) ?? [everything];
  return {
    rows,
    heats: heatsFor(needs.filter((each) => !each.chromium)),
    probes: row || !(scene || size || engine) ? rows.flatMap((name) => TARGETS[name].needs.probe ?? []) : [],
    pace: quick ? PACES.quick : PACES.full,
    chromiumHeats: heatsFor(needs.filter((each) => whole || chromium || each.chromium))
      .map(inChromium)
      .filter(hasEntries),
    against,
    write,
    help,
  };
}

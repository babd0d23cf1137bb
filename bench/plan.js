// Turns the command line into the heats and probes to run.
import { parseArgs } from 'node:util';
import { PACES } from './heat.js';
import { ENGINES } from './peers/index.js';
import { HEADLINE_SIZE, KERNEL_SCENES, SCENES, SIZES } from './scenes/index.js';
import { TARGETS } from './targets.js';

const CHOICES = {
  row: Object.keys(TARGETS),
  scene: Object.keys(SCENES),
  engine: Object.keys(ENGINES),
  size: SIZES.map(String),
};

const CHROMIUM = { engines: ['mobwright', 'baseline'], sizes: [1000, 10_000, HEADLINE_SIZE] };

export const USAGE = `Usage: npm run bench [-- options]

  --row NAMES      Only what these targets need: ${CHOICES.row.join(', ')}
  --scene NAMES    Only these scenes: ${CHOICES.scene.join(', ')}
  --engine NAMES   Only Mobwright and these engines: ${CHOICES.engine.join(', ')}
  --size COUNTS    Only these sizes: ${CHOICES.size.join(', ')}
  --quick          Fewer turns and, unless --size or --row asks for more, at most 10,000 enemies
  --chromium       Add Chromium to a run that other options have narrowed
  --write          Run everything, and rewrite the figures and the chart of docs/performance.md

Separate several values with commas. The exit code is 1 if a target is missed.`;

function readOptions(args) {
  const list = { type: 'string', multiple: true };
  const flag = { type: 'boolean' };
  const options = {
    row: list,
    scene: list,
    engine: list,
    size: list,
    quick: flag,
    chromium: flag,
    write: flag,
    help: flag,
  };
  const { values } = parseArgs({ args, options });
  for (const [name, choices] of Object.entries(CHOICES)) {
    values[name] &&= values[name].flatMap((text) => text.split(','));
    const unknown = values[name]?.find((value) => !choices.includes(value));
    if (unknown !== undefined) throw new Error(`--${name} takes ${choices.join(', ')}; got "${unknown}".`);
  }
  return values;
}

/** Why an engine sits out an entry, if it does. */
function excuse({ engine, scene, count }) {
  if (SCENES[scene].world && engine !== 'mobwright') return 'set up only to chase on open ground';
  const { largest, largestIn } = ENGINES[engine];
  if (count > (largestIn?.[scene] ?? largest)) return 'too slow';
}

function heatOf(scene, sizes, engines) {
  const { hazard, compared } = SCENES[scene];
  const wanted = sizes
    .flatMap((count) => engines.map((engine) => ({ engine, scene, count })))
    .filter(({ engine, count }) => !hazard || (engine === 'mobwright' && count === HEADLINE_SIZE));
  const entries = wanted.filter((entry) => !excuse(entry));
  if (compared && sizes.includes(HEADLINE_SIZE))
    entries.push({ engine: 'mobwright', scene: 'spread', count: HEADLINE_SIZE });
  return { scene, entries, skipped: wanted.filter(excuse).map((entry) => ({ ...entry, reason: excuse(entry) })) };
}

/** The part of a heat that Chromium repeats. */
function inChromium({ scene, entries }) {
  const repeated = ({ engine, count }) => CHROMIUM.engines.includes(engine) && CHROMIUM.sizes.includes(count);
  return { scene, entries: KERNEL_SCENES.includes(scene) ? entries.filter(repeated) : [] };
}

const hasEntries = ({ entries }) => entries.length > 0;

export function planFrom(args) {
  const { row, scene, engine, size, quick, chromium, write, help } = readOptions(args);
  const whole = !(row || scene || engine || size || quick);
  if (write && !whole) throw new Error('--write needs the whole run, so it goes with no other option.');

  const rows = row ?? CHOICES.row;
  const needed = (what) => row?.flatMap((name) => TARGETS[name].needs[what] ?? []);
  const within = (all, chosen) => all.filter((each) => chosen?.includes(each) ?? true);
  const sizes = within(SIZES, size?.map(Number) ?? needed('sizes') ?? (quick ? SIZES.slice(0, 3) : undefined));
  const engines = within(CHOICES.engine, ['mobwright', ...(engine ?? needed('engines') ?? CHOICES.engine)]);
  const heats = within(CHOICES.scene, scene ?? needed('scenes')).map((name) => heatOf(name, sizes, engines));
  return {
    rows,
    heats: heats.filter(hasEntries),
    probes: row || !(scene || size || engine) ? rows.flatMap((name) => TARGETS[name].needs.probe ?? []) : [],
    pace: quick ? PACES.quick : PACES.full,
    chromiumHeats: whole || chromium ? heats.map(inChromium).filter(hasEntries) : [],
    write,
    help,
  };
}

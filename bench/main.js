// npm run bench [-- --help]
import { PACES } from './heat.js';
import { isolated } from './isolate.js';
import { planFrom, USAGE } from './plan.js';
import { describeMachine } from './report/machine.js';
import { heatTable, skipNotes, targetTable } from './report/tables.js';
import { writeDocs } from './report/write.js';
import { CALM_WORLDS } from './scenes/calm.js';
import { TARGETS } from './targets.js';

let plan;
try {
  plan = planFrom(process.argv.slice(2));
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}
if (plan.help) {
  console.log(USAGE);
  process.exit();
}

/** Imported only when wanted, since it needs the packages in tools/. */
async function raceInChromium() {
  const { chromiumPath, HOW_TO_GET_CHROMIUM, runInChromium } = await import('./chromium.js');
  if (!chromiumPath) return console.log(`Skipped Chromium: no browser was found. ${HOW_TO_GET_CHROMIUM}\n`);
  const chromium = await runInChromium(plan.chromiumHeats, PACES.quick);
  console.log(`In Chromium ${chromium.version}:\n\n${heatTable(Object.values(chromium.heats).flat())}\n`);
  return chromium;
}

console.log(`${describeMachine()}\n`);
const results = { heats: {} };
// First, so that a browser that cannot start costs no time.
if (plan.chromiumHeats.length > 0) results.chromium = await raceInChromium();
for (const { scene, entries, skipped } of plan.heats) {
  results.heats[scene] = await isolated('heat', entries, plan.pace);
  console.log([heatTable(results.heats[scene]), ...skipNotes(skipped), ''].join('\n'));
}
for (const probe of plan.probes) {
  if (probe !== 'garbage') results[probe] = await isolated(probe);
  else for (const name in CALM_WORLDS) results.garbage = { ...results.garbage, [name]: await isolated(probe, name) };
}

const checks = plan.rows.flatMap((row) => TARGETS[row].checks(results));
console.log(targetTable(checks));
if (plan.write) writeDocs(results, checks);
if (checks.some(({ verdict }) => verdict === 'missed')) process.exitCode = 1;

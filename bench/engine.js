// npm run bench [-- --help]: frames and steps, beside the peers or beside another build of Mobwright.
import { isolated } from './isolate.js';
import { benchFor } from './other-build.js';
import { planFrom, USAGE } from './plan.js';
import { asOtherBuild, compareBuilds } from './report/builds.js';
import { describeMachine } from './report/machine.js';
import { heatTable, skipNotes, targetTable } from './report/tables.js';
import { writeDocs } from './report/write.js';
import { CALM_WORLDS } from './scenes/calm.js';
import { TARGETS } from './targets.js';

/** @import { ProbeResults, Results } from './types.js' */

function readPlan() {
  try {
    return planFrom(process.argv.slice(2));
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const plan = readPlan();
if (plan.help) {
  console.log(USAGE);
  process.exit();
}
const bench = new URL('.', import.meta.url).href;
const otherBench = plan.against && benchFor(plan.against);

/** Imported only when wanted, since it needs the packages in tools/. */
async function raceInChromium() {
  const { chromiumPath, HOW_TO_GET_CHROMIUM, runInChromium } = await import('./chromium.js');
  if (!chromiumPath) return void console.log(`Skipped Chromium: no browser was found. ${HOW_TO_GET_CHROMIUM}\n`);
  const chromium = await runInChromium(plan.chromiumHeats, plan.pace, otherBench);
  console.log(`In Chromium ${chromium.version}:\n\n${heatTable(Object.values(chromium.heats).flat())}\n`);
  return chromium;
}

/** @param {string} folder */
async function runProbes(folder) {
  /** @type {ProbeResults} */
  const found = {};
  for (const probe of plan.probes) {
    if (probe !== 'garbage') Object.assign(found, { [probe]: await isolated(folder, probe) });
    else
      for (const name in CALM_WORLDS) found.garbage = { ...found.garbage, [name]: await isolated(folder, probe, name) };
  }
  return found;
}

/** @param {Results} found */
const checksOf = (found) => plan.rows.flatMap((row) => TARGETS[row].checks(found));

console.log(`${describeMachine()}\n`);
/** @type {Results} */
const results = { heats: {} };
// First, so that a browser that cannot start costs no time.
if (plan.chromiumHeats.length > 0) results.chromium = await raceInChromium();
for (const { scene, entries, skipped } of plan.heats) {
  results.heats[scene] = await isolated(bench, 'heat', entries, plan.pace, otherBench && `${otherBench}heat.js`);
  console.log([heatTable(results.heats[scene]), ...skipNotes(skipped), ''].join('\n'));
}
Object.assign(results, await runProbes(bench));

const checks = checksOf(results);
const otherChecks = otherBench ? checksOf({ ...asOtherBuild(results), ...(await runProbes(otherBench)) }) : undefined;
console.log(targetTable(checks, otherChecks));
if (otherBench) {
  const { report, slower } = compareBuilds(results);
  console.log(`\n${report}`);
  if (slower) process.exitCode = 1;
} else if (checks.some(({ verdict }) => verdict === 'missed')) process.exitCode = 1;
if (plan.write) writeDocs(results, checks);

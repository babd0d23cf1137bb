// npm run bench [-- --help]
import { cpus } from 'node:os';
import { isolated } from './isolate.js';
import { planFrom, USAGE } from './plan.js';
import { heatTable, skipNotes, targetTable } from './report/tables.js';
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

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? 'an unknown processor'}\n`);
const results = { heats: {} };
for (const { scene, entries, skipped } of plan.heats) {
  results.heats[scene] = await isolated('heat', entries, plan.pace);
  console.log([heatTable(results.heats[scene]), ...skipNotes(skipped), ''].join('\n'));
}
for (const probe of plan.probes) results[probe] = await isolated(probe);

const checks = plan.rows.flatMap((row) => TARGETS[row].checks(results));
console.log(targetTable(checks));
if (checks.some(({ verdict }) => verdict === 'missed')) process.exitCode = 1;

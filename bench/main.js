// npm run bench [-- --count 10000 --count 100 --js]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { hashGrid } from './peers/hash-grid.js';
import { mobwright, mobwrightJs } from './peers/mobwright.js';
import { race } from './race.js';
import { SCENES } from './scenes.js';

/** The run fails if Mobwright is slower than this at this size, or separates worse. */
const FLOOR = { count: 100_000, ratio: 2, overlap: 0.25 };

const { values } = parseArgs({
  options: { count: { type: 'string', multiple: true, default: [`${FLOOR.count}`] }, js: { type: 'boolean' } },
});
const counts = values.count.map(Number);
if (!counts.every((count) => Number.isInteger(count) && count > 0)) {
  console.error(`--count takes a whole number of enemies, such as 10000; got ${values.count.join(' and ')}.`);
  process.exit(2);
}
const peers = [hashGrid, mobwright, ...(values.js ? [mobwrightJs] : [])];

const WIDTHS = [7, 9, 28, 19, 16, 7, 8];
const printRow = (cells) => console.log(`| ${cells.map((cell, index) => cell.padEnd(WIDTHS[index])).join(' | ')} |`);

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? 'an unknown processor'}\n`);
printRow(['Scene', 'Enemies', 'Engine', 'ns an enemy a step', 'Against the grid', 'Overlap', 'Contacts']);
printRow(WIDTHS.map((width) => '-'.repeat(width)));
for (const count of counts) {
  for (const scene of SCENES) {
    const results = race(peers, scene, count);
    const baseline = results.find(({ peer }) => peer === hashGrid);
    for (const { peer, nanoseconds, overlap, contacts } of results) {
      const ratio = baseline.nanoseconds / nanoseconds;
      const figures = [nanoseconds.toFixed(0), `${ratio.toFixed(1)}×`, overlap.toFixed(2), contacts.toFixed(1)];
      printRow([scene.name, count.toLocaleString('en'), peer.name, ...figures]);
      if (peer === mobwright && count === FLOOR.count && !(ratio >= FLOOR.ratio && overlap <= FLOOR.overlap)) {
        console.error(`${scene.name}: wanted ${FLOOR.ratio}× or more, with an overlap of ${FLOOR.overlap} at most.`);
        process.exitCode = 1;
      }
    }
  }
}

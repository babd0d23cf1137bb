// How loading time grows with a file: ten times the file may take at most twelve times as long.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadPack } from '../dist/files/node.js';
import { xlsx } from '../test/files/xlsx.js';
import { median } from './timing.js';

/** @typedef {(count: number) => (string | number)[][]} MakeTable */

const MOST_GROWTH = 12;
const TURNS = 5;

/** @type {<Row>(count: number, header: Row, row: (index: number) => Row) => Row[]} */
const rows = (count, header, row) => [header, ...Array.from({ length: count }, (_, i) => row(i))];
/** @type {MakeTable} */
const types = (count) => rows(count, ['id', 'hp', 'speed', 'respawn'], (i) => [`mob${i}`, i + 1, 2.5, '10s']);
/** @type {MakeTable} */
const spawns = (count) => rows(count, ['enemy', 'x', 'y', 'count'], (i) => ['rat', i + 0.5, -i, 1]);
/** @type {MakeTable} */
const drops = (count) => rows(count, ['enemy', 'item', 'chance'], (i) => ['rat', `item${i}`, '5%']);
/** @param {ReturnType<MakeTable>} table */
const csv = (table) => table.map((row) => row.join(',')).join('\n');
/** @param {number} count */
const yaml = (count) => rows(count, 'spawns:', (i) => `  - { enemy: rat, x: ${i}, y: 0 }`).join('\n');

/** @type {[name: string, count: number, write: (count: number) => string | Uint8Array][]} */
const CASES = [
  ['CSV of types', 900, (count) => csv(types(count))],
  ['CSV of spawns', 4000, (count) => csv(spawns(count))],
  ['CSV of drops', 4000, (count) => csv(drops(count))],
  ['XLSX of spawns', 3000, (count) => xlsx({ Spawns: spawns(count) })],
  ['YAML of spawns', 1500, yaml],
];

const folder = mkdtempSync(join(tmpdir(), 'mobwright-'));

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function packOf(name, content) {
  const pack = join(folder, `${name}.yaml`);
  writeFileSync(join(folder, name), content);
  writeFileSync(pack, `format: 1\nname: bench\ninclude: [${name}]\nenemies: { rat: { hp: 1 } }`);
  return pack;
}

/**
 * Processor milliseconds for one load. The packs are kept meanwhile, so that ten small ones weigh as one large one.
 * @param {string} pack
 * @param {number} times
 */
async function cost(pack, times) {
  const kept = [];
  const start = process.cpuUsage();
  while (kept.length < times) kept.push(await loadPack(pack));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / times;
}

try {
  for (const [name, count, write] of CASES) {
    const [small, large] = [packOf('small', write(count)), packOf('large', write(10 * count))];
    await cost(large, 1);
    const turns = [];
    while (turns.length < TURNS) turns.push([await cost(small, 10), await cost(large, 1)]);
    const growth = median(turns.map(([one, ten]) => ten / one));
    const time = median(turns.map(([, ten]) => ten)).toFixed(0);
    console.log(`${name}: ${10 * count} rows take ${time} ms, ${growth.toFixed(1)} times as long as ${count}`);
    if (growth > MOST_GROWTH) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}

// npm run bench -- maps [path/to/mob_db.yml]: how importing grows with the file, and what it adds to parsing YAML.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { importFiles } from '../dist/files/import-files.js';
import { InputReader } from '../dist/files/input.js';
import { writeLdtk, writeTiled } from '../test/importers/writers.js';
import { median } from './timing.js';

/** @import { ImportOptions } from '../dist/files/importer.js' */
/** @typedef {(scale: number) => [paths: string[], options: ImportOptions]} WriteFiles */

const TURNS = 7;
const MOST_GROWTH = 12;
const MOST_OVER_PARSING = 2;

const folder = mkdtempSync(join(tmpdir(), 'mobwright-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
let files = 0;
/** @param {string} text */
function saved(text) {
  const path = join(folder, `${files++}`);
  writeFileSync(path, text);
  return path;
}

/** @type {<Item>(count: number, make: (index: number) => Item) => Item[]} */
const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {number} count */
function database(count) {
  const stats =
    'Level Hp BaseExp JobExp Attack Attack2 Defense Str Agi Vit Int Dex Luk AttackRange SkillRange WalkSpeed';
  /** @param {number} id */
  const monster = (id) => [
    `  - Id: ${id}\n    AegisName: MOB_${id}\n    Name: Mob ${id}\n    Ai: 09`,
    ...stats.split(' ').map((stat, index) => `    ${stat}: ${(id * index) % 997}`),
    '    Drops:',
    ...each(5, (index) => `      - Item: Item_${id + index}\n        Rate: ${1 + ((id * index) % 9000)}`),
  ];
  return `Header:\n  Type: MOB_DB\nBody:\n${each(count, monster).flat().join('\n')}\n`;
}

/** @param {number} count */
const script = (count) =>
  each(count, (line) => `field,${line % 400},9,5,5\tmonster\tMob\t${line % 2},1,9000`).join('\n');

/** @param {number} scale */
const level = (scale) => ({
  cell: 16,
  rows: each(40 * scale, (row) => each(400, (column) => ((row * column) % 7 === 3 ? '#' : '.')).join('')),
  spawns: each(500 * scale, (index) => ({ enemy: `mob${index % 30}`, x: index, y: 99, count: 2, area: [8, 8] })),
});

const MAP = { walls: { layer: 'Walls' }, countProperty: 'count' };
/** @type {(style: { syntax: string, encoding: string, origin?: number[] }) => WriteFiles} */
const tiled = (style) => (scale) => [[saved(writeTiled(level(scale), { origin: undefined, ...style }))], MAP];
/** @type {Record<string, WriteFiles>} */
const CASES = {
  'TMX, csv': tiled({ syntax: 'xml', encoding: 'csv' }),
  'TMX, zlib chunks': tiled({ syntax: 'xml', encoding: 'zlib', origin: [-8, -8] }),
  'TMJ, csv': tiled({ syntax: 'json', encoding: 'csv' }),
  'TMJ, zstd': tiled({ syntax: 'json', encoding: 'zstd' }),
  LDtk: (scale) => [[saved(writeLdtk(level(scale)).project)], MAP],
  'mob_db.yml': (scale) => [[saved(database(100 * scale))], {}],
  'spawn script': (scale) => [[saved(database(2)), saved(script(3000 * scale))], {}],
};

/**
 * Processor time, the collector's threads included, so that other programs matter little.
 * @param {() => unknown} action
 * @param {number} calls
 */
async function milliseconds(action, calls) {
  const start = process.cpuUsage();
  for (let call = 0; call < calls; call++) await action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / calls;
}

/** @type {Record<string, Record<string, number>>} */
const rows = {};

/**
 * They take turns, after one to warm up. A quick `base` runs several times, to pay its share of the collector.
 * @param {string} name
 * @param {() => unknown} action
 * @param {() => unknown} base
 * @param {number} baseCalls
 * @param {number} most
 */
async function compare(name, action, base, baseCalls, most) {
  const turns = [];
  for (let turn = 0; turn <= TURNS; turn++)
    turns.push([await milliseconds(action, 1), await milliseconds(base, baseCalls)]);
  const ratio = median(turns.slice(1).map(([time, baseTime]) => time / baseTime));
  rows[name] = {
    ms: Math.round(median(turns.map(([time]) => time))),
    ratio: Number(ratio.toFixed(2)),
    'at most': most,
  };
  if (ratio > most) {
    console.error(`${name}: the ratio must be at most ${most}.`);
    process.exitCode = 1;
  }
}

/**
 * @param {string[]} names
 * @param {ImportOptions} options
 */
const importing = (names, options) => () => importFiles(names, options, new InputReader());

const given = process.argv[2] ? resolve(process.env.INIT_CWD ?? '', process.argv[2]) : saved(database(1000));
const parsing = () => parse(readFileSync(given, 'utf8'));
await compare('mob_db.yml, against parsing it', importing([given], {}), parsing, 1, MOST_OVER_PARSING);
for (const [name, write] of Object.entries(CASES)) {
  await compare(`${name}, against a tenth`, importing(...write(10)), importing(...write(1)), 10, MOST_GROWTH);
}
console.table(rows);

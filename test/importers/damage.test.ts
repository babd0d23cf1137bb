import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { deflateRawSync, gzipSync, constants as zlib } from 'node:zlib';
import fc from 'fast-check';
import { definePack, PackError } from 'mobwright';
import { describe, expect, test } from 'vitest';
import { runs } from '../support/long.js';
import { fixtureText, imported, workshop } from './support.js';
import { zstdFrame } from './writers.js';

const CAVE = { walls: { layer: 'Rock' }, countProperty: 'count', typeProperty: 'species' };
const KEEP = { walls: { layer: 'Ground' }, countProperty: 'count', typeProperty: 'kind' };
const ODD_VALUES = [
  '',
  '-1',
  '0',
  '0.5',
  '1e99',
  '4294967296',
  'null',
  'true',
  '[]',
  '[null]',
  '{}',
  '"x"',
  '__proto__',
];

/** Swaps a word or number for an odd value or for another of the file's, drops or repeats a line, or hits a letter. */
function mutate(text, [kind, place, other]) {
  const parts = text.split(kind === 'drop' || kind === 'repeat' ? /(?<=\n)/ : /("[\w./\\]*"(?=[,\s]*[,}])|[\w.]+)/);
  const word = (number) => Math.min(parts.length - 1, (number % parts.length) | 1);
  if (kind === 'letter') {
    const at = place % text.length;
    return text.slice(0, at) + String.fromCharCode(32 + (other % 95)) + text.slice(at + 1);
  }
  if (kind === 'odd') parts[word(place)] = ODD_VALUES[other % ODD_VALUES.length];
  else if (kind === 'swap') parts[word(place)] = parts[word(other)];
  else parts[place % parts.length] = parts[place % parts.length].repeat(kind === 'drop' ? 0 : 2);
  return parts.join('');
}

const anywhere = fc.noBias(fc.nat(100_000));
const slips = fc.tuple(fc.constantFrom('odd', 'odd', 'swap', 'drop', 'repeat', 'letter'), anywhere, anywhere);

test.each([
  ['cave.tmx', ['cave.tmx'], CAVE],
  ['cave.tmj', ['cave.tmj'], CAVE],
  ['cave-zstd.tmx', ['cave-zstd.tmx'], CAVE],
  ['parts/critters.tsx', ['cave.tmx'], CAVE],
  ['parts/bat.tx', ['cave.tmx'], CAVE],
  ['parts/bat.tj', ['cave.tmj'], CAVE],
  ['keep.ldtk', ['keep.ldtk'], KEEP],
  ['keep/Cellar.ldtkl', ['keep.ldtk'], { ...KEEP, level: 'Cellar' }],
  ['mob_db.yml', ['mob_db.yml', 'attic.txt'], { map: 'attic' }],
  ['attic.txt', ['mob_db.yml', 'attic.txt'], { map: 'attic' }],
])('a damaged %s gives a valid pack, or an error that names a file', async (name, given, options) => {
  const file = workshop();
  const original = fixtureText(name);
  const outcomes = new Set();
  const survives = fc.asyncProperty(fc.array(slips, { minLength: 1, maxLength: 2 }), async (damage) => {
    file(name, damage.reduce(mutate, original));
    const result = await imported(
      given.map((each) => file(each)),
      options,
    ).catch((error) => error);
    outcomes.add(result instanceof Error);
    if (result instanceof PackError) {
      for (const problem of result.problems) expect(problem.file).toBeTruthy();
      return void expect(result.message).not.toMatch(/undefined|NaN|\[object/);
    }
    if (result instanceof Error) throw result;
    const { notes, ...fragment } = result;
    const enemies = Object.fromEntries([{ enemy: 'any' }, ...fragment.spawns].map(({ enemy }) => [enemy, { hp: 1 }]));
    definePack({ format: 1, name: 'damaged', enemies, ...fragment });
  });
  await fc.assert(survives, { seed: 8, numRuns: runs(25) });
  expect(outcomes.size).toBe(2);
});

describe('under a heap of 512 MB, the command refuses', () => {
  const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
  const MEBIBYTE = Buffer.alloc(2 ** 20);
  const times = (count, item) => Array(count).fill(item);
  const map = (content) => `<map width="64" height="64" tilewidth="8" tileheight="8">${content}</map>`;
  const rock = (attributes, cells) => map(`<layer name="Rock"><data ${attributes}>${cells}</data></layer>`);
  const packed = (compression, parts) =>
    rock(`encoding="base64" compression="${compression}"`, Buffer.concat(parts).toString('base64'));
  const chunk = (x, side) => `<chunk x="${x}" y="0" width="${side}" height="${side}">1</chunk>`;
  const mobs = (objects) =>
    map(`<layer name="Rock"><data>${times(4096, 0)}</data></layer><objectgroup name="Mobs">${objects}</objectgroup>`);
  const entities = times(9, 0).map((_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`);
  const flushed = () => deflateRawSync(MEBIBYTE, { finishFlush: zlib.Z_FULL_FLUSH });

  test.each([
    ['4 GiB of zlib', /unpacks to more/, () => packed('zlib', [Buffer.of(0x78, 0x9c), ...times(4096, flushed())])],
    ['4 GiB of gzip', /unpacks to more/, () => packed('gzip', times(4096, gzipSync(MEBIBYTE)))],
    [
      '4 GiB of zstd',
      /unpacks to more/,
      () => packed('zstd', [zstdFrame(times(2 ** 15, { byte: 0, times: 2 ** 17 }))]),
    ],
    [
      'zstd that asks for a window of 2 GB',
      /not valid zstd/,
      () => packed('zstd', [zstdFrame([Buffer.alloc(2 ** 14)]).fill(0xa7, 5, 6)]),
    ],
    ['a layer of a billion cells', /limit is 4096 × 4096/, () => rock('encoding="csv"', chunk(0, 32_768))],
    ['far-apart chunks', /erase stray tiles/, () => rock('encoding="csv"', chunk(-1e9, 1) + chunk(1e9, 1))],
    ['chunks piled on each other', /overlaps itself/, () => rock('encoding="csv"', chunk(0, 4096).repeat(1000))],
    ['a billion entities', /&e9;/, () => `<!DOCTYPE map [<!ENTITY e0 "x">${entities.join('')}]>${map('&e9;')}`],
    ['groups nested 65 deep', /limit is 64/, () => map('<group>'.repeat(64) + '</group>'.repeat(64))],
    ['XML nested a million deep', /limit is 64/, () => map('<group>'.repeat(1e6))],
    ['JSON nested ten million deep', /limit is 64/, () => `{"tilewidth":8,"layers":${'['.repeat(1e7)}`],
    ['a template that uses itself', /cannot use a template/, () => mobs('<object template="self.tx"/>')],
    [
      'a long route in a much-used template',
      /polygons pass/,
      () => mobs('<object template="long.tx"/>'.repeat(20_000)),
    ],
  ])('%s', async (_, message, write) => {
    const file = workshop();
    file('self.tx', '<template><object template="self.tx"/></template>');
    file('long.tx', `<template><object><polyline points="${'1,1 '.repeat(20_000)}"/></object></template>`);
    const args = ['--max-old-space-size=512', MAIN, 'import', file('map', write()), '--walls', 'Rock'];
    const { code, stderr } = await new Promise((resolve) => {
      execFile(process.execPath, args, { timeout: 60_000 }, (error, _, stderr) =>
        resolve({ code: error?.code, stderr }),
      );
    });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(code).toBe(1);
  });
});

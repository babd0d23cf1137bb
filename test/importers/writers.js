// @ts-nocheck: tests carry no types, though a checked script imports this one.
// Writes levels as the editors would. A level is { cell, rows, spawns }, as in a pack.
import { deflateSync, gzipSync } from 'node:zlib';

const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const ZSTD_BLOCK = 2 ** 17;
const CHUNK = 4;

/** A zstd frame with a window of 128 KiB. A block is its bytes as they are, or `{ byte, times }`. */
export function zstdFrame(blocks) {
  const parts = blocks.flatMap((block, index) => {
    const repeats = !Buffer.isBuffer(block);
    const header = Buffer.alloc(3);
    const last = index === blocks.length - 1 ? 1 : 0;
    header.writeUIntLE((repeats ? block.times : block.length) * 8 + (repeats ? 2 : 0) + last, 0, 3);
    return [header, repeats ? Buffer.of(block.byte) : block];
  });
  return Buffer.concat([Buffer.from([...ZSTD_MAGIC, 0, 7 << 3]), ...parts]);
}

function zstd(bytes) {
  const count = Math.ceil(bytes.length / ZSTD_BLOCK);
  return zstdFrame(Array.from({ length: count }, (_, at) => bytes.subarray(at * ZSTD_BLOCK, (at + 1) * ZSTD_BLOCK)));
}

const PACKERS = { base64: (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };
export const ENCODINGS = ['elements', 'csv', ...Object.keys(PACKERS)];

function base64(gids, encoding) {
  const bytes = Buffer.alloc(gids.length * 4);
  for (const [index, gid] of gids.entries()) bytes.writeUInt32LE(gid, index * 4);
  return PACKERS[encoding](bytes).toString('base64');
}

/** Walls take every mixture of flip bits in turn. */
const gidsOf = (rows) => [...rows.join('')].map((cell, index) => (cell === '#' ? 7 + (index % 16) * 2 ** 28 : 0));

/** The sides of `rows` must be multiples of four. */
function chunksOf(rows, [column, row]) {
  const chunks = [];
  for (let y = 0; y < rows.length; y += CHUNK) {
    for (let x = 0; x < rows[0].length; x += CHUNK) {
      const gids = gidsOf(rows.slice(y, y + CHUNK).map((line) => line.slice(x, x + CHUNK)));
      chunks.unshift({ box: { x: column + x, y: row + y, width: CHUNK, height: CHUNK }, gids });
    }
  }
  return chunks;
}

/** `route` is a patrol's way there. An area is drawn on its side, and turned upright, if `turned`. */
function tiledObject({ enemy, x, y, count, area, route, turned }, index, offset) {
  const [left, top] = [x - offset[0], y - offset[1]];
  const object = { id: index + 1, name: enemy, type: 'Enemy', x: left, y: top };
  const properties = [{ name: 'count', type: 'int', value: count }];
  if (route) return { ...object, properties, polyline: route.map((stop) => ({ x: stop[0] - x, y: stop[1] - y })) };
  if (!area) return { ...object, properties, point: true };
  const box = turned
    ? { x: left + area[0], y: top - area[1], width: 2 * area[1], height: 2 * area[0], rotation: 90 }
    : { x: left - area[0], y: top - area[1], width: 2 * area[0], height: 2 * area[1] };
  return { ...object, ...box, properties };
}

function tag(name, attributes, ...content) {
  const escaped = (value) => `${value}`.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${written.join('')}>${content.flat().join('\n')}</${name}>`;
}

function xmlObject({ properties, polyline, point, ...attributes }) {
  const points = polyline?.map(({ x, y }) => `${x},${y}`).join(' ');
  const shape = points ? tag('polyline', { points }) : point ? '<point/>' : [];
  const written = properties.map((property) => tag('property', property));
  return tag('object', attributes, tag('properties', {}, written), shape);
}

/** `origin`, in cells, makes the map infinite. The spawns lie in a group that is moved by `offset`. */
export function writeTiled({ cell, rows, spawns }, { syntax, encoding, origin, offset = [0, 0] }) {
  const size = { width: origin ? 30 : rows[0].length, height: origin ? 20 : rows.length };
  const map = { orientation: 'orthogonal', ...size, tilewidth: cell, tileheight: cell };
  const packed = encoding in PACKERS;
  const coding = packed ? { encoding: 'base64', ...(encoding !== 'base64' && { compression: encoding }) } : {};
  const group = { name: 'Cast', offsetx: offset[0], offsety: offset[1] };
  const objects = spawns.map((spawn, index) => tiledObject(spawn, index, offset));
  const chunks = origin && chunksOf(rows, origin);

  if (syntax === 'json') {
    const data = (gids) => ({ data: packed ? base64(gids, encoding) : gids });
    const cells = chunks ? { chunks: chunks.map(({ box, gids }) => ({ ...box, ...data(gids) })) } : data(gidsOf(rows));
    const layers = [
      { type: 'tilelayer', name: 'Walls', ...size, ...coding, ...cells },
      { type: 'group', ...group, layers: [{ type: 'objectgroup', name: 'Spawns', objects }] },
    ];
    return JSON.stringify({ type: 'map', infinite: Boolean(origin), ...map, layers });
  }
  const data = (gids) => {
    if (packed) return base64(gids, encoding);
    return encoding === 'csv' ? `\n${gids}\n` : gids.map((gid) => tag('tile', gid ? { gid } : {}));
  };
  const cells = chunks ? chunks.map(({ box, gids }) => tag('chunk', box, data(gids))) : data(gidsOf(rows));
  return tag(
    'map',
    { ...map, infinite: origin ? 1 : 0 },
    tag('layer', { name: 'Walls', ...size }, tag('data', encoding === 'csv' ? { encoding } : coding, cells)),
    tag('group', group, tag('objectgroup', { name: 'Spawns' }, objects.map(xmlObject))),
  );
}

/** A spawn's `stops` are cells. Returns the project's text, and that of `level.ldtkl`, which it uses if `separate`. */
export function writeLdtk({ cell, rows, spawns }, { pivot = [0.5, 1], separate = false, inWorld = false } = {}) {
  const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
  const entityInstances = spawns.map(({ enemy, x, y, count, area, stops = [] }, index) => {
    const [width, height] = area?.map((half) => 2 * half) ?? [8, 12];
    const fieldInstances = [
      field('kind', 'String', enemy),
      field('count', 'Int', count),
      field(
        'route',
        'Array<Point>',
        stops.map(([cx, cy]) => ({ cx, cy })),
      ),
    ];
    const px = [x + (pivot[0] - 0.5) * width, y + (pivot[1] - 0.5) * height];
    return {
      __identifier: area ? 'MobZone' : 'Mob',
      iid: `${index}`,
      __pivot: pivot,
      px,
      width,
      height,
      fieldInstances,
    };
  });
  const grid = { __cWid: rows[0].length, __cHei: rows.length, __gridSize: cell };
  const intGridCsv = [...rows.join('')].map((each) => (each === '#' ? 1 : 0));
  const stub = { identifier: 'First', worldX: 640, worldY: -320, pxWid: grid.__cWid * cell, pxHei: grid.__cHei * cell };
  const level = {
    ...stub,
    layerInstances: [
      { __identifier: 'Spawns', __type: 'Entities', ...grid, entityInstances },
      { __identifier: 'Walls', __type: 'IntGrid', ...grid, intGridCsv },
    ],
  };
  const levels = [separate ? { ...stub, layerInstances: null, externalRelPath: 'level.ldtkl' } : level];
  const project = {
    jsonVersion: '1.5.3',
    defs: { entities: [{ identifier: 'Mob' }, { identifier: 'MobZone', resizableX: true, resizableY: true }] },
    levels: inWorld ? [] : levels,
    worlds: inWorld ? [{ identifier: 'World', levels }] : [],
  };
  return { project: JSON.stringify(project), level: JSON.stringify(level) };
}

/**
 * An rAthena map cache. Each map is a list of rows, with a digit for each cell.
 * @param {Record<string, string[]>} maps
 */
export function writeMapCache(maps) {
  const records = Object.entries(maps).flatMap(([name, rows]) => {
    const cells = deflateSync(Buffer.from([...rows.join('')].map(Number)));
    const head = Buffer.alloc(20);
    head.write(name);
    head.writeUInt16LE(rows[0].length, 12);
    head.writeUInt16LE(rows.length, 14);
    head.writeUInt32LE(cells.length, 16);
    return [head, cells];
  });
  return Buffer.concat([Buffer.of(0, 0, 0, 0, records.length / 2, 0, 0, 0), ...records]);
}

import { optional, prefault } from 'zod/mini';
import type { output } from 'zod/v4/core';
import { LIMITS } from '../../sim/pack/limits.js';
import { DEFAULT_RING, OVERFLOWS } from '../../sim/pack/settings.js';
import { expected, show } from '../problems.js';
import { enemy, scaling } from './enemy.js';
import { block, field, list, readValue, table } from './nodes.js';
import {
  amount,
  choice,
  coordinate,
  count,
  duration,
  factor,
  flag,
  length,
  number,
  pair,
  period,
  positive,
  range,
  share,
  size,
  text,
  whole,
} from './units.js';

const FASTEST_TICK_RATE = 10_000;
const DEFAULT_EXTENT = 1_000_000;

const format = field<1>({ const: 1 }, (value, report) => {
  const newer = typeof value === 'number' && value > 1;
  return value === 1 ? 1 : report(expected('format 1', value) + (newer ? '; a newer Mobwright may read it' : ''));
});

/** A game that keeps health itself gives `Infinity`, which is kept as text since JSON has no such number. */
const playerHp = field<number | 'Infinity'>(
  { anyOf: [{ type: 'number', exclusiveMinimum: 0 }, { const: 'Infinity' }] },
  (value, report) => (value === Infinity || value === 'Infinity' ? 'Infinity' : readValue(positive, value, report)),
);

const gridRow = field<string>({ type: 'string', pattern: '^[#.]+$' }, (value, report) => {
  // Unquoted, a row that starts with a wall is a YAML comment.
  if (typeof value !== 'string' || value === '') return report(expected('a row of # and . in quotes', value));
  if (value.length > LIMITS.gridSide) return report(`has ${value.length} cells; the limit is ${LIMITS.gridSide}`);
  const stray = value.search(/[^#.]/);
  return stray < 0 ? value : report(`cell ${stray + 1} is ${show(value[stray])}; use # for a wall and . for ground`);
});

const origin = prefault(coordinate, 0);

export const spawn = block({
  enemy: text,
  x: coordinate,
  y: coordinate,
  z: origin,
  count: prefault(count, 1),
  wanderRadius: prefault(length, 0),
  area: optional(pair('[halfWidth, halfHeight]', length)),
  respawn: optional(duration),
  respawnVariance: optional(duration),
  patrol: optional(list(pair('[x, y]', coordinate))),
  link: optional(text),
  rare: optional(block({ enemy: text, chance: share })),
  key: optional(text),
});

const wave = { at: prefault(duration, 0), count: prefault(range(count), 1), scaling: optional(scaling) };

const waves = block({
  ring: optional(range(length)),
  phases: prefault(
    list(
      block({
        name: optional(text),
        ...wave,
        every: prefault(period, 1),
        tiers: optional(table(text, factor)),
        minimum: prefault(count, 0),
      }),
    ),
    [],
  ),
  scheduled: prefault(
    list(
      block({ enemy: text, ...wave, every: optional(period), formation: optional(choice('ring', 'line', 'cluster')) }),
    ),
    [],
  ),
  repeat: optional(block({ from: prefault(duration, 0), until: optional(period), scaling: optional(scaling) })),
});

const lowEdge = prefault(coordinate, -DEFAULT_EXTENT);
const highEdge = prefault(coordinate, DEFAULT_EXTENT);

/** `loadPack` takes the list out before the rest is read, so whoever meets it has no files to read. */
export const include = field<never>({}, (_, report) =>
  report(
    "needs files: load this pack with loadPack from 'mobwright/node', or define the output of mobwright check --json",
  ),
);

/** The whole of format 1. zod's `toJSONSchema` exports it with `io: 'input'`. */
export const packSchema = block({
  $schema: optional(text),
  format,
  name: text,
  include: optional(include),
  tickRate: prefault(number({ exclusiveMinimum: 0, maximum: FASTEST_TICK_RATE }), 60),
  firstId: prefault(whole(0, Number.MAX_SAFE_INTEGER), 0),
  bounds: prefault(block({ minX: lowEdge, minY: lowEdge, maxX: highEdge, maxY: highEdge }), {}),
  pool: prefault(
    block({
      capacity: prefault(count, 100),
      overflow: prefault(choice(...OVERFLOWS), 'evict-oldest'),
    }),
    {},
  ),
  leash: optional(
    block({
      distance: prefault(size, 750),
      ring: prefault(range(length), DEFAULT_RING),
      pauseForBoss: prefault(flag, true),
    }),
  ),
  wander: prefault(
    block({
      speed: prefault(length, 60),
      pause: prefault(range(duration), [3, 8]),
      offset: prefault(range(length), [100, 300]),
      arrive: prefault(length, 10),
    }),
    {},
  ),
  combat: prefault(
    block({
      spread: prefault(share, 0),
      critChance: prefault(share, 0),
      critMultiplier: prefault(factor, 1.4),
      lootOwner: prefault(choice('killer', 'first-hit', 'most-damage'), 'killer'),
      xpShare: prefault(choice('owner', 'damage'), 'owner'),
    }),
    {},
  ),
  player: prefault(
    block({
      hp: prefault(playerHp, 100),
      radius: prefault(size, 1),
      speed: prefault(length, 600),
      damage: prefault(amount, 1),
      defense: prefault(amount, 0),
      attackRange: prefault(length, 150),
      immunity: prefault(duration, 0.5),
      regen: prefault(amount, 0),
      start: prefault(block({ x: origin, y: origin, z: origin }), {}),
      attackInterval: optional(period),
      aspd: optional(amount),
    }),
    {},
  ),
  items: optional(
    table(text, block({ type: prefault(text, 'etc'), icon: prefault(text, 'default_item'), name: optional(text) })),
  ),
  enemyDefaults: optional(enemy),
  enemies: table(text, enemy, LIMITS.types),
  spawns: prefault(list(spawn, LIMITS.enemies), []),
  waves: optional(waves),
  grid: optional(block({ cell: size, x: origin, y: origin, rows: list(gridRow, LIMITS.gridSide) })),
  viewDistance: optional(size),
});

/** A pack as written, with its units converted and the defaults outside enemy types filled in. */
export type ParsedPack = output<typeof packSchema>;
export type ParsedSpawn = output<typeof spawn>;
export type ParsedWaves = output<typeof waves>;

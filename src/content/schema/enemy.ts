import { optional, prefault } from 'zod/mini';
import type { $ZodOptional, $ZodShape, output } from 'zod/v4/core';
import { LIMITS } from '../../sim/pack/limits.js';
import { block, list } from './nodes.js';
import {
  amount,
  choice,
  count,
  data,
  duration,
  factor,
  flag,
  length,
  number,
  period,
  positive,
  range,
  share,
  size,
  text,
  whole,
} from './units.js';

/** An enemy's phase is stored in one byte. */
const MOST_PHASES = 255;
const MOST_SHOTS = 10_000;

type Optional<Shape extends $ZodShape> = { [Key in keyof Shape]: $ZodOptional<Shape[Key]> };

function optionals<Shape extends $ZodShape>(shape: Shape): Optional<Shape> {
  return Object.fromEntries(
    Object.entries(shape).map(([key, value]) => [key, optional(value)]),
  ) as unknown as Optional<Shape>;
}

/** A block that may leave any field to `enemyDefaults` or an earlier phase. What is required is checked once merged. */
const partial = <Shape extends $ZodShape>(shape: Shape) => block(optionals(shape));

const timing = { every: period, range: length, telegraph: duration };

export const abilities = {
  blink: partial({ ...timing, distance: length }),
  shot: partial({
    ...timing,
    count: whole(1, MOST_SHOTS),
    spread: amount,
    speed: length,
    damage: amount,
    radius: size,
    lifetime: period,
  }),
  shockwave: partial({ ...timing, radius: size, damage: amount, duration: period }),
  charge: partial({ ...timing, speed: size, distance: length }),
  summon: partial({ ...timing, enemy: text, count: range(count), max: count, rewards: flag }),
};

const one = prefault(factor, 1);

export const scaling = partial({ hp: factor, damage: factor, speed: factor, xp: factor });

const reaction = block({
  when: prefault(
    partial({ hpBelow: share, allyHpBelow: share, attackersAtLeast: count, targetBeyond: length, after: duration }),
    {},
  ),
  do: partial({
    flee: duration,
    heal: share,
    healAlly: share,
    callHelp: length,
    use: choice('blink', 'shot', 'shockwave', 'charge', 'summon'),
    enrage: block({ speed: one, damage: one }),
    signal: text,
  }),
  chance: prefault(share, 1),
  every: optional(period),
});

export const drop = { item: text, chance: share, quantity: range(whole(0, Number.MAX_SAFE_INTEGER)) };

export const enemy = partial({
  name: text,
  level: whole(0, Number.MAX_SAFE_INTEGER),
  tier: text,
  behavior: text,
  hp: positive,
  speed: length,
  radius: size,
  damage: amount,
  defense: amount,
  xp: amount,
  knockbackResist: share,
  statusImmune: flag,
  protected: flag,
  leash: choice('teleport', 'despawn', 'return', 'give-up', 'none'),

  weight: amount,
  maxAlive: count,
  spawnRing: range(length),
  group: block({ size: range(whole(1, LIMITS.enemies)), spacing: optional(length) }),
  lifetime: range(period),
  heading: number({}),
  keepDistance: range(length),

  aggro: choice('always', 'aggressive', 'passive', 'never'),
  aggroRange: length,
  assistRange: length,
  attackRange: length,
  attackInterval: period,
  aspd: amount,
  windup: duration,
  chaseRange: length,
  leashGrace: duration,
  heals: flag,
  wanderSpeed: length,
  respawn: duration,

  ...abilities,
  phases: list(block({ below: share, ...optionals({ speed: length, ...abilities }) }), MOST_PHASES),
  onDeath: partial({ summon: abilities.summon, shockwave: abilities.shockwave, shot: abilities.shot }),
  reactions: list(reaction),
  drops: list(partial({ ...drop, oneOf: list(partial(drop)) })),
  data,
});

/** An enemy type as written, with its units converted. */
export type ParsedEnemy = output<typeof enemy>;

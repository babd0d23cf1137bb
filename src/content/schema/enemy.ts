import { optional, prefault } from 'zod/mini';
import type { output } from 'zod/v4/core';
import { LIMITS } from '../../sim/pack/limits.js';
import { ABILITY_NAMES, abilities } from './abilities.js';
import { block, list, optionals, partial } from './nodes.js';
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
    use: choice(...ABILITY_NAMES),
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
  mass: positive,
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

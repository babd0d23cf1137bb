import type { Behavior } from '../sim/pack/behavior.js';
import type { Aggro, LeashPolicy } from '../sim/pack/enemy-type.js';
import type { Compiled } from '../sim/pack/field-types.js';
import { ENEMY, PHASE } from '../sim/pack/fields/enemy.js';
import type { Range } from '../sim/pack/values.js';
import { type BuiltInBehavior, MOVEMENTS } from './behaviors.js';
import { compileEveryField } from './compile-value.js';
import type { ShortForm, ShortType } from './expand.js';
import { compileDrop } from './expand.js';
import { inherit, inStartingOrder } from './inheritance.js';
import type { FilledEnemy } from './source.js';

/** A type's declared fields, before the defaults that depend on other fields. */
type Declared = Compiled<typeof ENEMY>;

const NO_DATA = Object.freeze({});
const SWEEP_LIFETIME: Range = [10, 15];
const SNIPER_DISTANCE: Range = [30, 40];
/** Factors on the default mass, which is the radius. */
const ELITE_MASS = 8;
const BOSS_MASS = 32;
/** An enemy that hurts by touch stops this many of its own radii from its target's centre. */
const TOUCHING = 7 / 8;
/** On a lane or under orders, a hunter takes a foe within this many of its radii to be in its way. */
const GUARDED_RADII = 6;
const TELEPORTED_BY_DEFAULT = ['chase', 'shockwave', 'sniper_mobile'];

/** The type as it spawns, and then each phase laid over the one before. */
function compileForms(source: FilledEnemy, standOff: Range): ShortForm[] {
  const stages: object[] = [inherit(PHASE, source, { below: 1 })];
  for (const [, phase] of inStartingOrder(source.phases ?? [])) {
    stages.push(inherit(PHASE, stages[stages.length - 1], phase));
  }
  return stages.map((stage) => ({ standOff, ...compileEveryField(PHASE, stage) }) as ShortForm);
}

/**
 * A melee enemy stops a little inside `attackRange`. A body slows down over its last stride, so one that aimed for the very edge would be
 * held just out of reach by the lightest nudge from the crowd.
 */
function meleeStopDistance({ attackRange, radius, speed }: Declared, tickRate: number): number {
  const stride = speed / tickRate;
  const alone = Math.min(0.05 * attackRange, stride / 2);
  const inCrowd = Math.min(attackRange / 2, stride, radius / 8);
  return Math.max(0, attackRange - Math.max(alone, inCrowd, 1e-6 * Math.max(1, attackRange)));
}

interface TypeContext {
  readonly tickRate: number;
  readonly hasLeash: boolean;
  readonly behaviors: ReadonlyMap<string, Behavior>;
}

/** Turns `behavior` into the separate fields that the rules read, and resolves the defaults that depend on others. */
export function compileEnemy(id: string, source: FilledEnemy, context: TypeContext): ShortType {
  const type = compileEveryField(ENEMY, source);
  const { group } = type;
  const steering = context.behaviors.get(type.behavior);
  const behavior = steering?.base ?? type.behavior;
  const [least, most] = type.damage;
  const melee = behavior === 'melee';
  const boss = behavior === 'boss';
  const isProtected = type.protected ?? (boss || type.tier === 'ELITE');

  const aggroRange = type.aggroRange ?? 4 * type.attackRange;
  let aggro: Aggro = type.aggro ?? (melee ? 'passive' : 'always');
  if (aggroRange === 0 && aggro !== 'always') aggro = 'never';

  const anchoredLeash: LeashPolicy = type.leash ?? (aggro === 'passive' || aggro === 'aggressive' ? 'return' : 'none');
  const teleports = context.hasLeash && aggro === 'always' && !isProtected && TELEPORTED_BY_DEFAULT.includes(behavior);

  const keepDistance =
    type.keepDistance ?? (behavior === 'sniper_mobile' ? SNIPER_DISTANCE : boss ? [0, 0] : undefined);
  let standOff: Range = (boss || behavior === 'sniper_mobile') && keepDistance ? keepDistance : [0, 0];
  if (melee) standOff = [0, meleeStopDistance(type, context.tickRate)];
  // An enemy that stood on the player's very centre would keep the rest of its crowd from touching.
  else if (standOff[1] === 0 && most > 0) standOff = [0, TOUCHING * type.radius];

  const { aspd: _aspd, phases: _phases, skills: _skills, extends: _extends, ...declared } = type;
  return {
    id,
    ...declared,
    name: source.name,
    damage: least + (most - least) / 2,
    damageRange: least < most ? type.damage : undefined,
    // A hunter has no use for an `aggroRange` otherwise, so its default says nothing of the pack's scale.
    guardRange:
      aggro === 'always'
        ? (type.aggroRange ?? Math.max(melee ? 2 * type.attackRange : 0, GUARDED_RADII * type.radius))
        : aggroRange,
    movement: steering && !steering.base ? 'custom' : MOVEMENTS[behavior as BuiltInBehavior],
    steering,
    melee,
    protected: isProtected,
    leash: type.leash ?? (teleports ? 'teleport' : anchoredLeash),
    anchoredLeash,
    boss,
    mass: type.mass ?? type.radius * (boss ? BOSS_MASS : type.tier === 'ELITE' ? ELITE_MASS : 1),
    group: group && { ...group, spacing: group.spacing ?? 2 * type.radius },
    lifetime: type.lifetime ?? (behavior === 'sweep' ? SWEEP_LIFETIME : undefined),
    keepDistance,
    aggro,
    aggroRange,
    forms: compileForms(source, standOff),
    drops: type.drops.map(compileDrop),
    data: type.data ?? NO_DATA,
  };
}

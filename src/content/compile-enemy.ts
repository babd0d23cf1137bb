import type { Abilities, Form, Reaction } from '../sim/pack/abilities.js';
import type { Behavior } from '../sim/pack/behavior.js';
import type { Aggro, DropRow, EnemyType, LeashPolicy } from '../sim/pack/enemy-type.js';
import { abilityReach, rangedReach } from '../sim/pack/reach.js';
import type { Data, Range } from '../sim/pack/values.js';
import { type BuiltInBehavior, MOVEMENTS } from './behaviors.js';
import { type CompleteEnemy, fillAbilities } from './fill.js';
import { inherit, inStartingOrder } from './inheritance.js';
import { byAbility, fieldsOf } from './schema/abilities.js';

const NO_DATA = Object.freeze({});
const SWEEP_LIFETIME: Range = [10, 15];
const SNIPER_DISTANCE: Range = [30, 40];
/** Factors on the default mass, which is the radius. */
const ELITE_MASS = 8;
const BOSS_MASS = 32;
/** How near to its target's centre, in its own radii, one that hurts by touch comes. */
const TOUCHING = 7 / 8;
const TELEPORTED_BY_DEFAULT = ['chase', 'shockwave', 'sniper_mobile'];

export function toRange(value: number | Range): Range;
export function toRange(value: number | Range | undefined): Range | undefined;
export function toRange(value: number | Range | undefined): Range | undefined {
  return typeof value === 'number' ? [value, value] : value;
}

type Carrier = Pick<CompleteEnemy, keyof Abilities>;

/** The source has been checked, so each ability that it has is complete once its defaults are in. */
function compileAbilities(carrier: Carrier): Abilities {
  const filled = fillAbilities(carrier);
  return byAbility((name) => {
    const ability = filled[name] as Readonly<Record<string, number | Range>> | undefined;
    const ranges = fieldsOf(name).filter(([, { unit }]) => unit === 'counts');
    return ability && { ...ability, ...Object.fromEntries(ranges.map(([key]) => [key, toRange(ability[key])])) };
  }) as Abilities;
}

/** The share of its reach at which a ranged enemy stands at most, so that a nudge does not put it out of range. */
const WITHIN_REACH = 0.95;

/** Pulls a `keepDistance` in until the form's attacks reach from there. Shots and shockwaves count before the rest. */
function fitToReach([near, far]: Range, fighter: Parameters<typeof rangedReach>[0], form: Form): Range {
  const reach = WITHIN_REACH * (rangedReach(fighter, form, 0) || abilityReach(fighter, form, 0));
  if (reach === 0 || far * WITHIN_REACH < reach) return [near, far];
  return [near < reach ? near : (near * reach) / far, reach];
}

function compileForms(type: CompleteEnemy, standOff: Range, steering: Behavior | undefined): Form[] {
  const forms: Form[] = [{ below: 1, speed: type.speed, standOff, ...compileAbilities(type) }];
  for (const [, phase] of inStartingOrder(type.phases ?? [])) {
    const last = forms[forms.length - 1];
    const speed = phase.speed ?? last.speed;
    forms.push({ below: phase.below, speed, standOff, ...compileAbilities(inherit(last, phase)) });
  }
  if (type.behavior === 'melee') return forms;
  const fighter = { steering, reactions: (type.reactions ?? []) as Reaction[] };
  return forms.map((form) => ({ ...form, standOff: fitToReach(standOff, fighter, form) }));
}

function compileDrop(row: CompleteEnemy['drops'][number]): DropRow {
  if ('oneOf' in row) return { oneOf: row.oneOf.map(compileDrop) } as DropRow;
  return { ...row, quantity: toRange(row.quantity ?? 1) };
}

/**
 * A little inside `attackRange`. A body slows down over its last stride, so one that aimed for the very edge would be
 * held just out of reach by the lightest nudge from the crowd.
 */
function meleeStopDistance({ attackRange, radius, speed }: CompleteEnemy, tickRate: number): number {
  const stride = speed / tickRate;
  const alone = Math.min(0.05 * attackRange, stride / 2);
  const inCrowd = Math.min(attackRange / 2, stride, radius / 8);
  return Math.max(0, attackRange - Math.max(alone, inCrowd, 1e-6 * Math.max(1, attackRange)));
}

/** A compiled type, which also keeps its `phases` as written. The rules read `forms` instead. */
export interface PackType<TypeId extends string = string, TypeData extends Data = Data> extends EnemyType<TypeId> {
  readonly data: TypeData;
  readonly phases: NonNullable<CompleteEnemy['phases']>;
}

interface TypeContext {
  readonly tickRate: number;
  readonly hasLeash: boolean;
  readonly behaviors: ReadonlyMap<string, Behavior>;
}

/** Turns `behavior` into the separate fields that the rules read, and resolves the defaults that depend on others. */
export function compileEnemy(id: string, type: CompleteEnemy, context: TypeContext): PackType {
  const { behavior, group } = type;
  const steering = context.behaviors.get(behavior);
  const melee = behavior === 'melee';
  const boss = behavior === 'boss';
  const isProtected = type.protected ?? (boss || type.tier === 'ELITE');

  const aggroRange = type.aggroRange ?? 4 * type.attackRange;
  let aggro: Aggro = type.aggro ?? (melee ? 'passive' : 'always');
  if (aggroRange === 0 && aggro !== 'always') aggro = 'never';

  const anchoredLeash: LeashPolicy = type.leash ?? (aggro === 'passive' || aggro === 'aggressive' ? 'return' : 'none');
  const teleports = context.hasLeash && aggro === 'always' && !isProtected && TELEPORTED_BY_DEFAULT.includes(behavior);

  const keepDistance = toRange(
    type.keepDistance ?? (behavior === 'sniper_mobile' ? SNIPER_DISTANCE : boss ? 0 : undefined),
  );
  let standOff: Range = (boss || behavior === 'sniper_mobile') && keepDistance ? keepDistance : [0, 0];
  if (melee) standOff = [0, meleeStopDistance(type, context.tickRate)];
  // One that stood on the player's very centre would keep the rest of its crowd from touching.
  else if (standOff[1] === 0 && type.damage > 0) standOff = [0, TOUCHING * type.radius];

  // One literal with every field, so that all types have one shape and the step's reads of them stay fast.
  const forms = compileForms(type, standOff, steering);
  return {
    id,
    name: type.name,
    level: type.level,
    tier: type.tier,
    behavior,
    movement: steering ? 'custom' : MOVEMENTS[behavior as BuiltInBehavior],
    steering,
    melee,
    protected: isProtected,
    leash: type.leash ?? (teleports ? 'teleport' : anchoredLeash),
    anchoredLeash,
    boss,
    hp: type.hp,
    speed: type.speed,
    radius: type.radius,
    mass: type.mass ?? type.radius * (boss ? BOSS_MASS : type.tier === 'ELITE' ? ELITE_MASS : 1),
    damage: type.damage,
    defense: type.defense,
    xp: type.xp,
    knockbackResist: type.knockbackResist,
    statusImmune: type.statusImmune,
    weight: type.weight,
    maxAlive: type.maxAlive,
    spawnRing: toRange(type.spawnRing),
    group: group && { size: toRange(group.size), spacing: group.spacing ?? 2 * type.radius },
    lifetime: toRange(type.lifetime ?? (behavior === 'sweep' ? SWEEP_LIFETIME : undefined)),
    heading: type.heading,
    keepDistance,
    aggro,
    aggroRange,
    assistRange: type.assistRange,
    attackRange: type.attackRange,
    attackInterval: type.attackInterval,
    windup: type.windup,
    chaseRange: type.chaseRange,
    leashGrace: type.leashGrace,
    heals: type.heals,
    wanderSpeed: type.wanderSpeed,
    respawn: type.respawn,
    ...(byAbility((name) => forms[0][name]) as Abilities),
    phases: type.phases ?? [],
    forms,
    onDeath: type.onDeath && compileAbilities(type.onDeath),
    reactions: (type.reactions ?? []) as Reaction[],
    drops: type.drops.map(compileDrop),
    data: type.data ?? NO_DATA,
  };
}

/**
 * Games pass their own objects: a Three.js vector for a knockback, a ship with getters for a player. A recording takes
 * from each just the fields that the world reads. The types make a new command or field an error until it is listed.
 */
import {
  type Command,
  type DamageOptions,
  type EnemyStats,
  LIMITS,
  type NewPlayer,
  type PlayerStats,
  type Point,
  type Scaling,
  type SpawnRequest,
  type StatusEffect,
} from '../../index.js';
import { isPlain } from '../../sim/probe.js';

type Copy = (value: unknown) => unknown;
type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** A copy without what cannot be stored: functions, instances of classes, and whatever contains itself. */
export function plainCopy(value: unknown, within: readonly unknown[] = []): unknown {
  if (!isPlain(value)) return scalar(value);
  if (within.length > LIMITS.nesting || within.includes(value)) return undefined;
  const inside = [...within, value];
  if (Array.isArray(value)) return Array.from(value, (item) => plainCopy(item, inside));
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, plainCopy(field, inside)]));
}

function scalar(value: unknown): unknown {
  const kind = typeof value;
  return kind === 'number' || kind === 'string' || kind === 'boolean' || value === null ? value : undefined;
}

/** Where a number may stand for the object, it is kept. */
function fields<Shape>(copies: Record<KeyOfAny<Shape>, Copy>): Copy {
  const listed = Object.entries<Copy>(copies);
  return (value) => {
    if (typeof value !== 'object' || value === null) return scalar(value);
    const copy: Record<string, unknown> = {};
    for (const [name, copyField] of listed) {
      const field = (value as Record<string, unknown>)[name];
      if (field !== undefined) copy[name] = copyField(field);
    }
    return copy;
  };
}

function scalars<const Name extends string>(...names: Name[]): Record<Name, Copy> {
  return Object.fromEntries(names.map((name) => [name, scalar])) as Record<Name, Copy>;
}

const point = fields<Point>(scalars('x', 'y'));
const scaling = fields<Scaling>(scalars('hp', 'damage', 'speed', 'xp'));
const STATS = {
  ...scalars('hp', 'maxHp', 'level', 'radius', 'speed', 'damage', 'defense', 'attackRange', 'attackInterval'),
  ...scalars('aspd', 'immunity', 'regen', 'dropRate', 'invulnerable', 'targetable', 'cooldown'),
  // Data that cannot be stored must still replace what was there.
  data: (data: unknown) => plainCopy(data) ?? {},
};
const request = fields<SpawnRequest>({
  ...scalars('type', 'x', 'y', 'z', 'hp', 'maxHp', 'difficulty', 'wanderRadius', 'protected', 'rewards'),
  scaling,
  heading: point,
});
const blow = fields<DamageOptions>({ ...scalars('by', 'quiet', 'critical', 'tag', 'cooldown'), knockback: point });
const ring: Copy = (range) => [(range as number[])[0], (range as number[])[1]];

type TakesObjects<Each extends Command> = Each extends unknown
  ? [Extract<Each['args'][number], object>] extends [never]
    ? never
    : Each['call']
  : never;

/** By command, how to copy each argument. */
const COPIES: Record<Exclude<TakesObjects<Command>, 'restore'> | 'addSpawn', readonly Copy[]> = {
  addPlayer: [fields<NewPlayer>({ ...scalars('id', 'x', 'y', 'z'), ...STATS })],
  updatePlayer: [scalar, fields<PlayerStats>(STATS)],
  spawn: [(requests) => (requests as unknown[]).map(request)],
  addSpawn: [(spawn) => plainCopy({ ...(spawn as object) })],
  damage: [scalar, scalar, blow],
  updateEnemy: [scalar, fields<EnemyStats>(scalars('speed', 'damage', 'maxHp', 'immune'))],
  applyStatus: [scalar, fields<StatusEffect>(scalars('kind', 'factor', 'seconds', 'perSecond', 'by'))],
  leashRing: [ring],
  'waves.ring': [ring],
  'waves.scaling': [scaling],
};

/** A command as a recording holds it: its name, then its arguments. */
export function entryOf({ call, args }: Command): unknown[] {
  const copies = COPIES[call as keyof typeof COPIES] as readonly Copy[] | undefined;
  const entry: unknown[] = [call];
  for (let at = 0; at < args.length; at++) entry.push((copies?.[at] ?? scalar)(args[at]));
  return entry;
}

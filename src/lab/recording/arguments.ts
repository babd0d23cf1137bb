/**
 * Copies commands' arguments for a recording. Games pass their own objects, such as a Three.js vector for a knockback
 * or a ship with getters for a player, so only the fields that the world reads are copied. The types make a new command
 * or field a compile error until it is listed here.
 */
import {
  type CastTarget,
  type Command,
  type DamageOptions,
  type EnemyStats,
  LIMITS,
  type NewPlayer,
  type Order,
  type PerformOptions,
  type PlayerStats,
  type Point,
  type Scaling,
  type SpawnRequest,
  type Spot,
  type StatusEffect,
} from '../../index.js';
import { isPlain } from '../../sim/probe.js';

type Copier = (value: unknown) => unknown;
type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** A deep copy that leaves out what cannot be stored: functions, class instances and circular references. */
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

/**
 * Makes a copier for the listed fields of an object. A scalar, such as a heading given as an angle, is kept as it is.
 */
function fields<Shape>(copiers: Record<KeyOfAny<Shape>, Copier>): Copier {
  const listed = Object.entries<Copier>(copiers);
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

function scalars<const Name extends string>(...names: Name[]): Record<Name, Copier> {
  return Object.fromEntries(names.map((name) => [name, scalar])) as Record<Name, Copier>;
}

const point = fields<Point>(scalars('x', 'y'));
const scaling = fields<Scaling>(scalars('hp', 'damage', 'speed', 'xp'));
const list: Copier = (items) => (items == null ? items : Array.from(items as unknown[], scalar));
const table: Copier = (entries) => (entries == null ? entries : plainCopy({ ...entries }));
const plain: Copier = (value) => plainCopy(value);
const STATS = {
  ...scalars('hp', 'maxHp', 'level', 'radius', 'speed', 'damage', 'defense', 'attackRange', 'attackInterval'),
  ...scalars('aspd', 'immunity', 'regen', 'dropRate', 'invulnerable', 'targetable', 'cooldown', 'element', 'faction'),
  skills: list,
  cooldowns: table,
  resist: table,
  // If the data cannot be stored, record an empty object, so that replay still replaces the player's old data.
  data: (data: unknown) => plainCopy(data) ?? {},
};
const request = fields<SpawnRequest>({
  ...scalars('type', 'x', 'y', 'z', 'hp', 'maxHp', 'difficulty', 'wanderRadius', 'protected', 'rewards'),
  ...scalars('faction', 'owner', 'lane'),
  affixes: list,
  data: plain,
  scaling,
  heading: point,
});
const damageOptions = fields<DamageOptions>({
  ...scalars('by', 'quiet', 'critical', 'tag', 'cooldown', 'element'),
  knockback: point,
});
const status = fields<StatusEffect>(scalars('kind', 'factor', 'seconds', 'perSecond', 'stacks', 'by'));
const ring: Copier = (range) => [(range as number[])[0], (range as number[])[1]];

type TakesObjects<Each extends Command> = Each extends unknown
  ? [Extract<Each['args'][number], object>] extends [never]
    ? never
    : Each['call']
  : never;

/** For each command that takes an object, a copier for each of its arguments. */
const COPIERS: Record<Exclude<TakesObjects<Command>, 'restore'> | 'addSpawn' | 'signal', readonly Copier[]> = {
  addPlayer: [fields<NewPlayer>({ ...scalars('id', 'x', 'y', 'z'), ...STATS })],
  updatePlayer: [scalar, fields<PlayerStats>(STATS)],
  spawn: [(requests) => (requests as unknown[]).map(request)],
  addSpawn: [table],
  damage: [scalar, scalar, damageOptions],
  updateEnemy: [scalar, fields<EnemyStats>(scalars('speed', 'damage', 'maxHp', 'immune', 'faction'))],
  applyStatus: [scalar, status],
  applyPlayerStatus: [scalar, status],
  cast: [scalar, scalar, fields<CastTarget>(scalars('x', 'y', 'z', 'target', 'player'))],
  perform: [
    plain,
    fields<PerformOptions>({ ...scalars('x', 'y', 'z', 'by', 'faction'), aim: fields<Spot>(scalars('x', 'y', 'z')) }),
  ],
  signal: [scalar, plain],
  order: [scalar, fields<Order>(scalars('kind', 'x', 'y', 'z', 'fight', 'player', 'enemy'))],
  leashRing: [ring],
  'waves.ring': [ring],
  'waves.scaling': [scaling],
};

/** A command as a recording holds it: its name, then its arguments. */
export function entryOf({ call, args }: Command): unknown[] {
  const copiers = COPIERS[call as keyof typeof COPIERS] as readonly Copier[] | undefined;
  const entry: unknown[] = [call];
  for (let at = 0; at < args.length; at++) entry.push((copiers?.[at] ?? scalar)(args[at]));
  return entry;
}

import { LIMITS } from '../pack/limits.js';
import { nearestName } from '../pack/nearest-name.js';
import { LARGEST_FACTOR } from '../pack/scaling.js';
import type { PackTables } from '../pack/tables.js';
import type { PlayerId, Point, Range, Scaling, Spot } from '../pack/values.js';
import { ArgumentError } from './errors.js';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (!Array.isArray(value)) return 'an object';
  return value.length <= 3 && value.every((item) => typeof item === 'number') ? `[${value.join(', ')}]` : 'an array';
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new ArgumentError(`${name} must be ${expected}, not ${describe(value)}`);
}

/** The error with `prefix` before its message. It is a new one, since a stack trace keeps the message it began with. */
export function prefixed(prefix: string, error: unknown): unknown {
  if (!(error instanceof ArgumentError)) return error;
  return Object.assign(new (error.constructor as typeof ArgumentError)(prefix + error.message), error);
}

/** Runs checks on one part of an argument, and says which part in their errors. */
export function naming<Result>(prefix: () => string, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw prefixed(prefix(), error);
  }
}

// Each check returns its value, with minus zero made zero so that equal calls give equal hashes.

export function checkCoordinate(value: unknown, name: string): number {
  if (typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate) return value + 0;
  return refuse(name, 'a finite number within ±1e12', value);
}

/** Zero or more; infinity will do. */
export function checkAmount(value: unknown, name: string): number {
  return typeof value === 'number' && value >= 0 ? value + 0 : refuse(name, 'a number, 0 or more', value);
}

export function checkFinite(value: unknown, name: string): number {
  if (typeof value === 'number' && value >= 0 && value <= LARGEST_FACTOR) return value + 0;
  return refuse(name, 'a finite number, 0 or more', value);
}

/** A distance, a speed or a time. */
export function checkSize(value: unknown, name: string): number {
  if (typeof value === 'number' && value >= 0 && value <= LIMITS.coordinate) return value + 0;
  return refuse(name, 'a finite number from 0 to 1e12', value);
}

export function checkPositive(value: unknown, name: string): number {
  if (typeof value === 'number' && value > 0 && value <= LARGEST_FACTOR) return value;
  return refuse(name, 'a finite number above 0', value);
}

export function checkBoolean(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

export function checkText(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') refuse(name, 'a function', value);
}

export function checkObject<Value>(value: Value, name: string): Value {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
    ? value
    : refuse(name, 'an object', value);
}

const ENEMY_KEYS =
  'id type x y z hp maxHp speed damage radius xp state target engagedBy goal home key phase targetEnemy statuses affixes faction owner stance order lane laneLeft data';
const PLAYER_KEYS =
  'id x y z alive hp maxHp level radius speed damage defense attackRange attackInterval immunity regen dropRate invulnerable targetable target cooldown data statuses statusEffects speedFactor skills cooldowns resist element faction stance';
const EVENT_KEYS =
  'kind tick id type x y z amount hp maxHp by critical tag swing xp lootFor xpFor drops contributors key respawnIn byEnemy skill status element absorbed affixes data';

/**
 * True if `value` is an event, or has much of what `enemy(id)` or `player(id)` returns, and `key` is part of that.
 * So a whole read can be passed back, while a lone `{ x: 5 }` to `updatePlayer` does not go unnoticed.
 */
function isPartOfRead(value: object, key: string): boolean {
  return [ENEMY_KEYS, PLAYER_KEYS, EVENT_KEYS].some((list) => {
    const keys = list.split(' ');
    const copied =
      list === EVENT_KEYS ? 'tick' in value : 3 * keys.filter((name) => name in value).length > keys.length;
    return copied && keys.includes(key);
  });
}

/** Checks that `value` is an object whose keys are all `known`. A key whose value is `undefined` counts as absent. */
export function checkKeys<Value extends object>(value: Value, known: readonly string[], name: string): Value {
  for (const key in checkObject(value, name)) {
    if (known.includes(key) || value[key] === undefined || !Object.hasOwn(value, key) || isPartOfRead(value, key))
      continue;
    const { nearest, close } = nearestName(key, known);
    const advice = close ? `did you mean "${nearest}"?` : `use ${known.join(', ')}`;
    throw new ArgumentError(`${name} has an unknown key, ${describe(key)}; ${advice}`);
  }
  return value;
}

export function checkChoice<Choice extends string>(value: unknown, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  return refuse(name, `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`, value);
}

export function checkEnemyId(value: unknown, name = 'id'): number {
  return typeof value === 'number' && !Number.isNaN(value) ? value : refuse(name, 'a number', value);
}

export function checkPlayerId(value: unknown, name: string): PlayerId {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) ? (value as number) + 0 : refuse(name, 'a finite number or a string', value);
}

export function checkPack(pack: PackTables, name: string): void {
  if (typeof pack?.readSpawn !== 'function') refuse(name, 'the result of definePack or loadPack', pack);
}

export function checkPoint(value: Point, name: string): Point {
  checkObject(value, name);
  if (typeof value.x === 'number' && typeof value.y === 'number') {
    if (Math.abs(value.x) <= LIMITS.coordinate && Math.abs(value.y) <= LIMITS.coordinate) return value;
  }
  return { x: checkCoordinate(value.x, `${name}.x`), y: checkCoordinate(value.y, `${name}.y`) };
}

/** A copy of a point, with its `z` if it has one. */
export function checkSpot(value: Spot, name: string): Spot {
  const { x, y } = checkPoint(value, name);
  return value.z === undefined ? { x, y } : { x, y, z: checkCoordinate(value.z, `${name}.z`) };
}

export function checkRing(value: unknown, name: string): Range {
  if (!Array.isArray(value) || value.length !== 2) refuse(name, '[inner, outer]', value);
  const ring: Range = [checkSize(value[0], `${name}[0]`), checkSize(value[1], `${name}[1]`)];
  return ring[0] <= ring[1] ? ring : refuse(name, '[inner, outer], the smaller first', value);
}

/** Fills the stats that `value` leaves out with `fallback`. */
export function checkScaling(value: Partial<Scaling>, name: string, fallback: number): Scaling {
  checkKeys(value, ['hp', 'damage', 'speed', 'xp'], name);
  const factor = (stat: keyof Scaling): number => optional(value[stat], `${name}.${stat}`, checkSize) ?? fallback;
  return { hp: factor('hp'), damage: factor('damage'), speed: factor('speed'), xp: factor('xp') };
}

export function optional<Value, Checked>(
  value: Value | undefined,
  name: string,
  check: (value: Value, name: string) => Checked,
): Checked | undefined {
  return value === undefined ? undefined : check(value, name);
}

/** A name among `known`, or else an error that suggests the nearest. */
export function checkName(value: unknown, name: string, known: readonly string[]): number {
  const index = known.indexOf(value as string);
  if (index >= 0) return index;
  const { nearest, close } = nearestName(String(value), known);
  if (close) throw new ArgumentError(`${name} is unknown, ${describe(value)}; did you mean "${nearest}"?`);
  const listed = known.slice(0, 12).map((choice) => `"${choice}"`);
  return refuse(
    name,
    known.length > 0 ? `one of ${listed.join(', ')}${known.length > 12 ? ', …' : ''}` : 'one that the pack defines',
    value,
  );
}

import { armAbilities } from '../ai/abilities/kit.js';
import { noteAvailable } from '../ai/links.js';
import { giveMind } from '../ai/mind.js';
import { steer } from '../ai/steering.js';
import { huntNearest } from '../ai/targeting.js';
import { rest } from '../ai/wander.js';
import type { DespawnReason } from '../api/events.js';
import { releaseAttackers } from '../combat/engagement.js';
import type { EnemyType } from '../pack/enemy-type.js';
import { scaled, scaledHp, scaledSpeed } from '../pack/scaling.js';
import type { Point, Scaling } from '../pack/values.js';
import { directionOf, normalize } from '../space/angles.js';
import { clampToBounds } from '../space/shapes.js';
import { countLife } from '../state/census.js';
import { NEVER } from '../state/clock.js';
import { emit } from '../state/emit.js';
import { LEASH_POLICIES, Trait } from '../state/enemies.js';
import { has, setHeight, typeOf, wake } from '../state/enemy.js';
import { within } from '../state/random.js';
import { addRow, allocateGroup, clearRow } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import { livingAdds } from './adds.js';
import { awaitRespawn } from './residents.js';

/** One enemy about to live. */
export interface Birth extends Point {
  /** Index into `pack.types`. */
  type: number;
  z: number;
  scaling: Scaling;
  hp?: number;
  maxHp?: number;
  /** A unit vector. */
  heading?: Point;
  wanderRadius?: number;
  protected?: boolean;
  rewards?: boolean;
}

const place: Point = { x: 0, y: 0 };
const facing: Point = { x: 0, y: 0 };

/** A row with the next id, and no life yet. */
export function addEnemyRow(state: WorldState): number {
  const row = addRow(state.enemies);
  state.enemies.id[row] = state.values.nextId++;
  return row;
}

/** Brings a clear row to life. A resident's row already says that it is one. */
export function beginLife(state: WorldState, row: number, birth: Birth): void {
  const { enemies } = state;
  const type = state.types[birth.type];
  const resident = has(state, row, Trait.resident);
  place.x = birth.x;
  place.y = birth.y;
  if (type.movement === 'sweep') clampToBounds(state.pack.bounds, place);
  else state.terrain.settle(place);
  enemies.type[row] = birth.type;
  setHeight(state, row, birth.z);
  if (!resident) {
    enemies.homeX[row] = place.x;
    enemies.homeY[row] = place.y;
  }
  enemies.slot[row] = state.crowd.add(row, place.x, place.y, type.radius);
  state.enemyIndex.file(enemies.slot[row]);
  if (birth.protected ?? type.protected) enemies.traits[row] |= Trait.protected;
  if (birth.rewards ?? true) enemies.traits[row] |= Trait.rewards;
  const leash = resident || birth.protected ? type.anchoredLeash : type.leash;
  enemies.leash[row] = LEASH_POLICIES.indexOf(leash);
  setStats(state, row, type, birth);
  setHeading(state, row, type, birth);
  if (type.lifetime && (!resident || type.movement === 'sweep')) {
    allocateGroup(enemies, 'expiring');
    enemies.traits[row] |= Trait.expiring;
    enemies.expiresAt[row] = state.values.time + within(state.streams.movement, type.lifetime);
  }
  if (type.steering) {
    allocateGroup(enemies, 'custom');
    enemies.memory[row] = { ...type.steering.memory };
  }
  const walksByItself = type.movement === 'sweep' || type.movement === 'custom';
  const roams = !walksByItself && (resident || (birth.wanderRadius ?? 0) > 0 || leash === 'give-up');
  if (resident || roams || leash === 'return' || type.aggro !== 'always' || type.reactions.length > 0) {
    giveMind(state, row);
    enemies.wanderRadius[row] = birth.wanderRadius ?? 0;
    if (roams) enemies.traits[row] |= Trait.roams;
    rest(state, row);
    noteAvailable(state, row);
  }
  armAbilities(state, row);
  countLife(state, row, 1);
  steer(state, row);
  huntNearest(state, row);
  wake(state, row);
  emit(state, 'spawned', { id: enemies.id[row], type: type.id, x: place.x, y: place.y });
}

function setStats(state: WorldState, row: number, type: EnemyType, { scaling, hp, maxHp }: Birth): void {
  const { enemies } = state;
  if (scaling.hp !== 1 || scaling.damage !== 1 || scaling.speed !== 1 || scaling.xp !== 1) {
    allocateGroup(enemies, 'scaled');
    enemies.traits[row] |= Trait.scaled;
    enemies.hpScale[row] = scaling.hp;
    enemies.damageScale[row] = scaling.damage;
    enemies.speedScale[row] = scaling.speed;
    enemies.xpScale[row] = scaling.xp;
  }
  enemies.maxHp[row] = maxHp ?? Math.max(scaledHp(type.hp, scaling.hp), hp ?? 0);
  enemies.hp[row] = Math.min(hp ?? Number.POSITIVE_INFINITY, enemies.maxHp[row]);
  enemies.speed[row] = scaledSpeed(type.speed, scaling.speed);
  enemies.damage[row] = scaled(type.damage, scaling.damage);
}

function setHeading(state: WorldState, row: number, type: EnemyType, birth: Birth): void {
  let heading = birth.heading;
  if (!heading && type.heading !== undefined) heading = directionOf(type.heading, facing);
  if (!heading && type.movement === 'sweep') {
    const player = state.playerIndex.nearest(place.x, place.y);
    if (player) heading = normalize(player.x - place.x, player.y - place.y, facing);
  }
  if (!heading) return;
  state.enemies.headingX[row] = heading.x;
  state.enemies.headingY[row] = heading.y;
}

/** Undoes `beginLife`, leaving no trace of this life. */
export function clearLife(state: WorldState, row: number): void {
  const { enemies } = state;
  countLife(state, row, -1);
  state.crowd.remove(enemies.slot[row]);
  state.enemyIndex.forget(enemies.slot[row]);
  clearRow(enemies, row);
}

/** Takes a living enemy out. For a resident, returns the seconds until the next. */
export function endLife(state: WorldState, row: number): number | undefined {
  const resident = has(state, row, Trait.resident);
  state.summoners.delete(state.enemies.id[row]);
  for (const add of livingAdds(state, row)) if (resident) state.enemies.traits[add] |= Trait.leftOver;
  clearLife(state, row);
  if (resident) return awaitRespawn(state, row);
  retireRow(state, row);
  return undefined;
}

/** Marks a row without a life as gone for good. */
export function retireRow(state: WorldState, row: number): void {
  state.enemies.traits[row] = Trait.gone;
  state.enemies.adds[row] &&= undefined;
  state.enemies.wakeAt[row] = NEVER;
  state.census.goneRows++;
}

/** A silent departure: no death, XP or loot. */
export function despawn(state: WorldState, row: number, reason: DespawnReason): void {
  releaseAttackers(state, row, 'despawned');
  emit(state, 'despawned', { id: state.enemies.id[row], type: typeOf(state, row).id, reason });
  endLife(state, row);
}

import { enableThreatTracking } from '../ai/aggro.js';
import { rest } from '../ai/wander.js';
import { armSkills } from '../bodies/casting.js';
import { countLife } from '../bodies/census.js';
import { has, xOf, yOf } from '../bodies/combatant.js';
import { edit, setHeight } from '../bodies/edit.js';
import type { WorldState } from '../bodies/world-state.js';
import type { EnemyType } from '../pack/enemy-type.js';
import { scaledHp } from '../pack/scaling.js';
import type { Point, Scaling } from '../pack/values.js';
import { directionOf, normalize } from '../space/angles.js';
import { LIVE } from '../space/crowd/flags.js';
import { clampToBounds } from '../space/shapes.js';
import { within } from '../state/random.js';
import { LEASH_POLICIES, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { addRow } from '../state/table.js';

/** One enemy about to live. */
export interface Birth extends Point {
  /** An index into `pack.types`. */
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

const place: Point = { x: 0.5, y: 0.5 };
const facing: Point = { x: 0.5, y: 0.5 };

/** A row with the next id, and no life yet. */
export function addEnemyRow({ rows, values }: WorldState): number {
  const row = addRow(rows);
  rows.id[row] = values.nextId++;
  return row;
}

/** Brings a clear row to life. A resident's row already says that it is one. */
export function beginLife(state: WorldState, row: number, birth: Birth): void {
  const { crowd, values } = state;
  const rows = edit(state, row);
  const type = state.types[birth.type];
  const resident = has(state, row, Trait.resident);
  const { scaling, hp, maxHp, wanderRadius = 0 } = birth;
  place.x = birth.x;
  place.y = birth.y;
  if (type.movement === 'sweep') clampToBounds(state.pack.bounds, place);
  else state.terrain.settle(place);

  const slot = crowd.add(row, place.x, place.y, type.radius, LIVE);
  const slots = crowd.edit(slot);
  slots.id[slot] = rows.id[row];
  slots.bornAt[slot] = values.time;
  slots.maxHp[slot] = maxHp ?? Math.max(scaledHp(type.hp, scaling.hp), hp ?? 0);
  slots.hp[slot] = Math.min(hp ?? Number.POSITIVE_INFINITY, slots.maxHp[slot]);
  rows.slot[row] = slot;
  rows.type[row] = birth.type;
  setHeight(state, row, birth.z);
  setHeading(state, row, type, birth.heading);
  if (!resident) {
    rows.homeX[row] = place.x;
    rows.homeY[row] = place.y;
    if (wanderRadius > 0) edit(state, row, 'wanderRadius').wanderRadius[row] = wanderRadius;
  }
  if (birth.protected ?? type.protected) rows.traits[row] |= Trait.protected;
  if (birth.rewards ?? true) rows.traits[row] |= Trait.rewards;
  const leash = resident || birth.protected ? type.anchoredLeash : type.leash;
  rows.leash[row] = LEASH_POLICIES.indexOf(leash);
  if (scaling.hp !== 1 || scaling.damage !== 1 || scaling.speed !== 1 || scaling.xp !== 1) {
    edit(state, row, 'scaling').hpScale[row] = scaling.hp;
    rows.damageScale[row] = scaling.damage;
    rows.speedScale[row] = scaling.speed;
    rows.xpScale[row] = scaling.xp;
  }
  if (type.lifetime && (!resident || type.movement === 'sweep')) {
    edit(state, row, 'lifetime').expiresAt[row] = values.time + within(state.streams.movement, type.lifetime);
  }
  if (type.steering) edit(state, row, 'memory').memory[row] = { ...type.steering.memory };

  const walksByItself = type.movement === 'sweep' || type.movement === 'custom';
  const roams = !walksByItself && (resident || wanderRadius > 0 || leash === 'give-up');
  if (resident || roams || leash === 'return' || type.aggro !== 'always' || type.kits[0].on.fight.length > 0) {
    enableThreatTracking(state, row);
    if (roams) rows.traits[row] |= Trait.roams;
    rest(state, row);
  }
  armSkills(state, row);
  countLife(state, row, 1);
  emit(state, 'spawned', { id: rows.id[row], type: type.id, x: place.x, y: place.y });
}

/** A sweeper with no heading of its own or of its type sets off toward the nearest player. */
function setHeading(state: WorldState, row: number, type: EnemyType, given: Point | undefined): void {
  let heading = given ?? (type.heading === undefined ? undefined : directionOf(type.heading, facing));
  if (type.movement === 'sweep') {
    const player = heading ? -1 : state.playerIndex.nearest(place.x, place.y);
    const goal = player < 0 ? row : player;
    heading ??= normalize(xOf(state, goal) - place.x, yOf(state, goal) - place.y, facing);
    edit(state, row, 'course').courseX[row] = heading.x;
    edit(state, row).courseY[row] = heading.y;
  }
  if (!heading) return;
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).headingX[slot] = heading.x;
  state.crowd.edit(slot).headingY[slot] = heading.y;
}

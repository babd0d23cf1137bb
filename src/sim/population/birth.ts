import { enableThreatTracking } from '../ai/aggro.js';
import { laneDuty, setDuty } from '../ai/orders.js';
import { noteMourner } from '../ai/reactions.js';
import { rest } from '../ai/wander.js';
import { armSkills, greet } from '../bodies/casting.js';
import { countLife } from '../bodies/census.js';
import { has, placeOf, rowOf, typeOf, xOf, yOf } from '../bodies/combatant.js';
import { edit, setHeight, setHome } from '../bodies/edit.js';
import { showFaction } from '../bodies/factions.js';
import { nearestFoeOf } from '../bodies/foes.js';
import { groundOf } from '../bodies/footing.js';
import type { WorldState } from '../bodies/world-state.js';
import type { EnemyType } from '../pack/enemy-type.js';
import { scaledHp } from '../pack/scaling.js';
import type { Data, Point, Scaling } from '../pack/values.js';
import { directionOf, normalize, ReusedPlace } from '../space/angles.js';
import { LIVE } from '../space/crowd/flags.js';
import { clampToBounds } from '../space/shapes.js';
import type { Stream } from '../state/random.js';
import { roll, within } from '../state/random.js';
import { LEASH_POLICIES, NOBODY, Side, Trait } from '../state/rows.js';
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
  /** Bits, by the order of `pack.affixes`. */
  affixes?: number;
  /** An index into `pack.factions`, in place of its type's. */
  faction?: number;
  /** The id of the player whose pet it is. */
  owner?: number;
  lane?: string;
  data?: Data;
}

/** The bits of the affixes of these ids. One that the pack does not have counts for nothing. */
export function affixBits({ pack }: WorldState, ids: readonly string[]): number {
  return pack.affixes.reduce((bits, { id }, index) => (ids.includes(id) ? bits | (1 << index) : bits), 0);
}

/** Rolls each affix by its chance, and returns the ids of those that came up. */
export function rollAffixes(
  { pack }: WorldState,
  stream: Stream,
  chances: Readonly<Record<string, number>> | undefined,
): string[] {
  if (!chances) return [];
  return pack.affixes.map(({ id }) => id).filter((id) => Object.hasOwn(chances, id) && roll(stream, chances[id]));
}

/** `undefined` for none, and for one that the pack does not have. */
export function factionIndex({ rules }: WorldState, id: string | undefined): number | undefined {
  const index = id === undefined ? -1 : rules.factionIds.indexOf(id);
  return index < 0 ? undefined : index;
}

const place = new ReusedPlace();
const facing: Point = { x: 0.5, y: 0.5 };

/** A row with the next id, and no life yet. */
export function addEnemyRow({ rows, values }: WorldState): number {
  const row = addRow(rows);
  rows.id[row] = values.nextId++;
  return row;
}

/** Brings a clear row to life. A resident's row already says that it is one. */
export function beginLife(state: WorldState, row: number, birth: Birth): void {
  embody(state, row, birth);
  const { id } = typeOf(state, row);
  emit(state, 'spawned', { id: state.rows.id[row], type: id, ...placeOf(state, row) });
  greet(state, row);
}

/** The same, with no event and no reaction. */
export function embody(state: WorldState, row: number, birth: Birth): void {
  const { crowd, values } = state;
  const rows = edit(state, row);
  rows.type[row] = birth.type;
  if (birth.affixes) edit(state, row, 'affixes').affixes[row] = birth.affixes;
  const type = typeOf(state, row);
  const resident = has(state, row, Trait.resident);
  const { scaling, hp, maxHp, wanderRadius = 0 } = birth;
  place.x = birth.x;
  place.y = birth.y;
  place.z = birth.z;
  if (type.movement === 'sweep') clampToBounds(state.pack.bounds, place);
  else groundOf(state, row).settle(place);

  const slot = crowd.add(row, place.x, place.y, type.radius, LIVE, place.z);
  const slots = crowd.edit(slot);
  slots.id[slot] = rows.id[row];
  slots.bornAt[slot] = values.time;
  slots.maxHp[slot] = maxHp ?? Math.max(scaledHp(type.hp, scaling.hp), hp ?? 0);
  slots.hp[slot] = Math.min(hp ?? Number.POSITIVE_INFINITY, slots.maxHp[slot]);
  rows.slot[row] = slot;
  const owner = rowOf(state, birth.owner ?? NOBODY);
  rows.faction[row] =
    birth.faction ?? (owner < 0 ? factionIndex(state, type.faction) : rows.faction[owner]) ?? Side.enemies;
  showFaction(state, row, rows.faction[row]);
  if (birth.data) edit(state, row, 'data').data[row] = birth.data;
  if (!state.terrain.level) setHeight(state, row, birth.z);
  setHeading(state, row, type, birth.heading);
  if (!resident) {
    setHome(state, row, place);
    if (wanderRadius > 0) edit(state, row, 'wanderRadius').wanderRadius[row] = wanderRadius;
  }
  if (birth.protected ?? (type.protected || owner >= 0)) rows.traits[row] |= Trait.protected;
  if (birth.rewards ?? true) rows.traits[row] |= Trait.rewards;
  const leash = resident || birth.protected || owner >= 0 ? type.anchoredLeash : type.leash;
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
    rows.traits[row] |= Trait.fresh | (roams ? Trait.roams : 0);
    rest(state, row);
  }
  armSkills(state, row);
  countLife(state, row, 1);
  if (type.kits[0].on['ally-death'].length > 0) noteMourner(state, row);
  if (owner >= 0) edit(state, row, 'summon').owner[row] = rows.id[owner];
  if (birth.lane !== undefined && type.movement !== 'sweep') setDuty(state, row, laneDuty(state, row, birth.lane, 1));
}

/** A sweeper with no heading of its own or of its type sets off toward the nearest foe. */
function setHeading(state: WorldState, row: number, type: EnemyType, given: Point | undefined): void {
  let heading = given ?? (type.heading === undefined ? undefined : directionOf(type.heading, facing));
  if (type.movement === 'sweep') {
    const foe = heading ? -1 : nearestFoeOf(state, row);
    const goal = foe < 0 ? row : foe;
    heading ??= normalize(xOf(state, goal) - place.x, yOf(state, goal) - place.y, facing);
    edit(state, row, 'course').courseX[row] = heading.x;
    edit(state, row).courseY[row] = heading.y;
  }
  if (!heading) return;
  const slot = state.rows.slot[row];
  state.crowd.edit(slot).headingX[slot] = heading.x;
  state.crowd.edit(slot).headingY[slot] = heading.y;
}

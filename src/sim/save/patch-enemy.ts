import { cancelAction } from '../ai/abilities/action.js';
import { attackNamed, kitOf, restartCooldown } from '../ai/abilities/kit.js';
import { jump } from '../ai/jump.js';
import { endDetour, steer } from '../ai/steering.js';
import { provoke } from '../ai/threat.js';
import { setGoal } from '../ai/walk.js';
import { rest } from '../ai/wander.js';
import { claimsOf, setClaims } from '../combat/claims.js';
import { attackersOf, startAttack } from '../combat/engagement.js';
import { enterPhases } from '../combat/phases.js';
import { scaled, scaledHp, scaledSpeed } from '../pack/scaling.js';
import { beginLife, clearLife } from '../population/life.js';
import { Activity, Trait } from '../state/enemies.js';
import {
  activityOf,
  fightOf,
  formOf,
  has,
  heightOf,
  isAlive,
  isDashing,
  scalingOf,
  typeOf,
  wake,
  wanderRadiusOf,
  xOf,
  yOf,
} from '../state/enemy.js';
import type { PlayerState } from '../state/players.js';
import { allocateGroup, columnOf } from '../state/table.js';
import type { WorldState } from '../state/world-state.js';
import type { TypeOutline } from './outline.js';

/** What an enemy takes along when it begins again. */
const CARRIED = ['hp', 'maxHp', 'speed', 'damage', 'homeX', 'homeY', 'statuses', 'tagCooldowns', 'adds'];

/** The unhurt stay exactly so, and the dead stay dead. */
export function hpInProportion(hp: number, oldMax: number, newMax: number): number {
  if (hp === 0 || oldMax === newMax) return hp;
  return hp === oldMax ? newMax : Math.min(newMax, (hp * newMax) / oldMax || hp);
}

/** Brings a living enemy in line with its type as the new pack has it. */
export function patchEnemy(state: WorldState, row: number, old: TypeOutline, now: TypeOutline, oldPhase: number): void {
  const { enemies } = state;
  const type = typeOf(state, row);
  const scaling = scalingOf(state, row);
  const speed = enemies.speed[row];
  if (enemies.maxHp[row] === scaledHp(old.hp, scaling.hp)) {
    const maxHp = scaledHp(type.hp, scaling.hp);
    enemies.hp[row] = hpInProportion(enemies.hp[row], enemies.maxHp[row], maxHp);
    enemies.maxHp[row] = maxHp;
  }
  if (enemies.damage[row] === scaled(old.damage, scaling.damage)) {
    enemies.damage[row] = scaled(type.damage, scaling.damage);
  }
  if (type.statusImmune) enemies.statuses[row] &&= undefined;

  const alike = old.movement === now.movement && old.protected === now.protected && `${old.nature}` === `${now.nature}`;
  if (!alike) beginAgain(state, row, old);
  if (!alike || `${old.thresholds}` !== `${now.thresholds}`) {
    enemies.phase[row] = 0;
    enterPhases(state, row);
  }
  const follows = speed === scaledSpeed(old.speeds[oldPhase], scaling.speed);
  enemies.speed[row] = follows ? scaledSpeed(formOf(state, row).speed, scaling.speed) : speed;
  state.crowd.slots.radius[enemies.slot[row]] = type.radius;
  patchTimers(state, row);
  steer(state, row);
  wake(state, row);
}

/** An ability that is new to it first comes one `every` from now, and no wait is longer than the new pack allows. */
function patchTimers(state: WorldState, row: number): void {
  const { enemies } = state;
  const { time } = state.values;
  for (const attack of kitOf(state, row)) {
    allocateGroup(enemies, attack.name);
    const { every } = attack.spec;
    const readyAt = enemies[attack.cooldown][row];
    const neverArmed = readyAt === 0 && attack.name !== 'melee';
    if (every !== undefined && (neverArmed || readyAt > time + every)) restartCooldown(state, row, attack);
  }
  const action = enemies.action[row];
  if (action && !attackNamed(state, row, action.attack)) cancelAction(state, row);
  const { lifetime } = typeOf(state, row);
  if (lifetime && has(state, row, Trait.expiring)) {
    enemies.expiresAt[row] = Math.min(enemies.expiresAt[row], time + lifetime[1]);
  }
}

/** Starts its life over where it stands, under the same id, with its wounds, grudges and attackers. */
function beginAgain(state: WorldState, row: number, old: TypeOutline): void {
  const { enemies } = state;
  const isProtected = has(state, row, Trait.protected);
  const birth = {
    type: enemies.type[row],
    x: xOf(state, row),
    y: yOf(state, row),
    z: heightOf(state, row),
    scaling: scalingOf(state, row),
    heading: old.movement === 'sweep' ? { x: enemies.headingX[row], y: enemies.headingY[row] } : undefined,
    wanderRadius: wanderRadiusOf(state, row),
    protected: isProtected === old.protected ? undefined : isProtected,
    rewards: has(state, row, Trait.rewards),
  };
  const traits = enemies.traits[row] & (Trait.resident | Trait.immune | Trait.add | Trait.inherited | Trait.leftOver);
  const carried = CARRIED.map((name) => columnOf(enemies, name)[row]);
  const claims = claimsOf(state, row);
  const threats = fightOf(state, row)?.threats ?? [];
  const attackers = attackersOf(state, row);

  clearLife(state, row);
  enemies.traits[row] = traits & Trait.resident;
  beginLife(state, row, birth);

  CARRIED.forEach((name, index) => {
    if (carried[index] !== undefined) columnOf(enemies, name)[row] = carried[index];
  });
  setClaims(state, row, claims);
  for (const { player, threat } of threats) provoke(state, row, state.playerById.get(player) as PlayerState, threat);
  for (const player of attackers) {
    player.attacking = -1;
    startAttack(state, player, enemies.id[row]);
  }
  enemies.traits[row] |= traits;
}

/** After a change of bounds or walls, moves an enemy, its home and its goal onto free ground. */
export function regainFooting(state: WorldState, row: number): void {
  const { enemies } = state;
  const settled = (x: number, y: number): [number, number] => {
    const point = { x, y };
    state.terrain.settle(point);
    return [point.x, point.y];
  };
  [enemies.homeX[row], enemies.homeY[row]] = settled(enemies.homeX[row], enemies.homeY[row]);
  if (!isAlive(state, row)) return;
  const fight = fightOf(state, row);
  if (fight) [fight.anchorX, fight.anchorY] = settled(fight.anchorX, fight.anchorY);
  if (typeOf(state, row).movement === 'sweep') return;
  const place = { x: xOf(state, row), y: yOf(state, row) };
  if (!state.terrain.isFree(place.x, place.y)) jump(state, row, place, 'command', 'direct');
  if (isDashing(state, row)) cancelAction(state, row);
  endDetour(state, enemies.slot[row]);
  const activity = activityOf(state, row);
  if (activity === Activity.wandering) rest(state, row);
  if (activity === Activity.returning) {
    const [x, y] = settled(enemies.goalX[row], enemies.goalY[row]);
    setGoal(state, row, { x, y });
    steer(state, row);
  }
}

import { trigger } from '../ai/skills.js';
import { endDetour } from '../ai/steering.js';
import { setGoal } from '../ai/walk.js';
import { rest } from '../ai/wander.js';
import { endCast, readyAt, restartCooldown, skillNamed } from '../bodies/casting.js';
import { creditOf, has, hpOf, isAlive, maxHpOf, placeOf, typeOf } from '../bodies/combatant.js';
import { teleport } from '../bodies/displace.js';
import { edit, setHome } from '../bodies/edit.js';
import { activityOf, fightOf, isDashing, isReturning, kitOf, spawnPointOf } from '../bodies/enemy.js';
import { groundOf, homeOf, walkGoalOf } from '../bodies/footing.js';
import { scalingOf } from '../bodies/stats.js';
import { endStatuses, resistsStatus } from '../bodies/statuses.js';
import { anchorOf, setAnchor } from '../bodies/threat.js';
import type { WorldState } from '../bodies/world-state.js';
import { scaledHp } from '../pack/scaling.js';
import type { Spot } from '../pack/values.js';
import { factionIndex } from '../population/birth.js';
import { beginAgain } from '../population/transform.js';
import { Activity, NOBODY, Side, Trait } from '../state/rows.js';
import type { TypeOutline } from './outline.js';

/** Gives a combatant a new maximum HP, with its wounds in proportion. The unhurt stay exactly so, and the dead stay dead. */
export function rescaleHp(state: WorldState, row: number, maxHp: number): void {
  const [hp, oldMax, slot] = [hpOf(state, row), maxHpOf(state, row), state.rows.slot[row]];
  const slots = state.crowd.edit(slot);
  slots.maxHp[slot] = maxHp;
  if (hp > 0 && oldMax !== maxHp) slots.hp[slot] = hp === oldMax ? maxHp : Math.min(maxHp, (hp * maxHp) / oldMax || hp);
}

/** Brings a living enemy in line with its type as the new pack has it. `oldHp` is what its type and affixes gave it before. */
export function patchEnemy(state: WorldState, row: number, old: TypeOutline, now: TypeOutline, oldHp: number): void {
  const type = typeOf(state, row);
  const scale = scalingOf(state, row).hp;
  if (maxHpOf(state, row) === scaledHp(oldHp, scale)) rescaleHp(state, row, scaledHp(type.hp, scale));
  endStatuses(state, row, ({ kind, source }) =>
    resistsStatus(state, row, kind, source < 0 && !isReturning(state, row)),
  );
  const usual = state.rows.faction[row] === (factionIndex(state, old.faction) ?? Side.enemies);
  if (usual && creditOf(state, row) === NOBODY && spawnPointOf(state, row)?.faction === undefined) {
    edit(state, row).faction[row] = factionIndex(state, type.faction) ?? Side.enemies;
  }
  const alike = old.movement === now.movement && old.protected === now.protected && `${old.nature}` === `${now.nature}`;
  if (!alike) {
    const { courseX, courseY } = state.rows;
    const kept = has(state, row, Trait.protected);
    const heading = old.movement === 'sweep' ? { x: courseX[row], y: courseY[row] } : undefined;
    beginAgain(state, row, { heading, protected: kept === old.protected ? undefined : kept }, [
      'speedOverride',
      'damageOverride',
      'stance',
    ]);
  }
  if (!alike || `${old.thresholds}` !== `${now.thresholds}`) {
    edit(state, row).phase[row] = 0;
    trigger(state, row, 'hurt');
  }
  patchTimers(state, row);
}

/** A skill that is new to it first comes one `every` from now, and no wait is longer than the new pack allows. */
function patchTimers(state: WorldState, row: number): void {
  const rows = edit(state, row);
  const { time } = state.values;
  for (const skill of kitOf(state, row).on.ready) {
    const at = readyAt(state, row, skill);
    if ((at === 0 && !skill.swing) || at > time + (skill.every ?? 0)) restartCooldown(state, row, skill);
  }
  const cast = rows.cast[row];
  if (cast && !skillNamed(state, row, cast.skill)) endCast(state, row);
  const { lifetime } = typeOf(state, row);
  if (lifetime && rows.expiresAt[row] < Number.POSITIVE_INFINITY)
    rows.expiresAt[row] = Math.min(rows.expiresAt[row], time + lifetime[1]);
}

/** After a change of bounds or walls, moves an enemy, its home and its goal onto free ground. */
export function regainFooting(state: WorldState, row: number): void {
  const { rows } = state;
  const ground = groundOf(state, row);
  const settled = (point: Spot): Spot => {
    ground.settle(point);
    return point;
  };
  setHome(state, row, settled(homeOf(state, row)));
  if (!isAlive(state, row)) return;
  const fight = fightOf(state, row);
  if (fight) setAnchor(fight, settled(anchorOf(state, row)));
  if (typeOf(state, row).movement === 'sweep') return;
  const place = placeOf(state, row);
  if (!ground.isFree(place.x, place.y, place.z)) teleport(state, row, place, 'command', 'direct');
  if (isDashing(state, row)) endCast(state, row);
  endDetour(state, rows.slot[row]);
  const activity = activityOf(state, row);
  if (activity === Activity.wandering) rest(state, row);
  if (activity === Activity.returning) setGoal(state, row, walkGoalOf(state, row));
}

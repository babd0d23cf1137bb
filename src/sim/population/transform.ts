// Starting an enemy's life over where it stands, under the same id.

import { provoke } from '../ai/aggro.js';
import { setDuty } from '../ai/orders.js';
import { attackersOf, startAttack } from '../ai/player-attacks.js';
import { greet, interrupt } from '../bodies/casting.js';
import { countLife } from '../bodies/census.js';
import {
  creditOf,
  has,
  heightOf,
  hpOf,
  hpShare,
  isAlive,
  isPlayer,
  maxHpOf,
  placeOf,
  rowOf,
  typeOf,
} from '../bodies/combatant.js';
import { edit } from '../bodies/edit.js';
import { dutyOf, fightOf, indexOfType, wanderRadiusOf } from '../bodies/enemy.js';
import { variantOf } from '../bodies/kits.js';
import { scalingOf } from '../bodies/stats.js';
import { endStatuses, resistsStatus } from '../bodies/statuses.js';
import type { WorldState } from '../bodies/world-state.js';
import { selfOr } from '../effects/context.js';
import type { Effect } from '../pack/effects.js';
import { scaledHp } from '../pack/scaling.js';
import type { EffectContext } from '../state/rows.js';
import { NOBODY, Side, Trait } from '../state/rows.js';
import { emit } from '../state/state.js';
import { columnOf } from '../state/table.js';
import type { Birth } from './birth.js';
import { embody, factionIndex } from './birth.js';
import { clearLife } from './death.js';

/** What an enemy takes along when it begins again. */
const CARRIED = 'homeX homeY z statuses diminished tagCooldowns summoner owner claims soleClaimant soleDamage'.split(
  ' ',
);
const CARRIED_TRAITS = Trait.immune | Trait.inherited | Trait.leftOver | Trait.follows | Trait.diesWithSummoner;

/**
 * Gives a living enemy a new body, with its wounds, statuses, threat, attackers and duty. `changes` says what is
 * different, and `more` names other columns to keep.
 */
export function beginAgain(
  state: WorldState,
  row: number,
  changes: Partial<Birth>,
  more: readonly string[] = [],
): void {
  const rows = edit(state, row);
  const birth: Birth = {
    ...placeOf(state, row),
    type: rows.type[row],
    z: heightOf(state, row),
    hp: hpOf(state, row),
    maxHp: maxHpOf(state, row),
    scaling: scalingOf(state, row),
    wanderRadius: wanderRadiusOf(state, row),
    rewards: has(state, row, Trait.rewards),
    affixes: rows.affixes[row],
    faction: rows.faction[row],
    owner: creditOf(state, row),
    data: rows.data[row],
    ...changes,
  };
  const traits = rows.traits[row] & CARRIED_TRAITS;
  const names = [...CARRIED, ...more];
  const carried = names.map((name) => columnOf(rows, name)[row]);
  const threats = fightOf(state, row)?.threats ?? [];
  const duty = dutyOf(state, row);
  const attackers = attackersOf(state, row);
  countLife(state, row, -1);
  clearLife(state, row);
  embody(state, row, birth);
  for (const [index, name] of names.entries())
    if (carried[index] !== undefined) columnOf(rows, name)[row] = carried[index];
  rows.traits[row] |= traits & ~Trait.immune;
  if (typeOf(state, row).movement !== 'sweep') setDuty(state, row, duty);
  for (const { id, threat } of threats) provoke(state, row, rowOf(state, id), threat);
  for (const player of attackers) {
    player.attacking = NOBODY;
    startAttack(state, player, rows.id[row]);
  }
  rows.traits[row] |= traits;
}

export function transform(state: WorldState, effect: Effect<'transform'>, context: EffectContext): void {
  const row = selfOr(effect, context);
  if (!isAlive(state, row) || isPlayer(state, row)) return;
  const { rows } = state;
  const from = typeOf(state, row);
  const type = indexOfType(state, effect.enemy);
  const next = rows.affixes[row] ? variantOf(state.pack, state.rules, type, rows.affixes[row]) : state.types[type];
  const maxHp = scaledHp(next.hp, scalingOf(state, row).hp);
  const kept = has(state, row, Trait.protected);
  interrupt(state, row, 'cancelled');
  beginAgain(state, row, {
    type,
    maxHp,
    hp: maxHp * (effect.hp ?? hpShare(state, row)),
    // What it had only from its old type gives way to the new one's.
    protected: kept === from.protected ? undefined : kept,
    faction:
      creditOf(state, row) === NOBODY && rows.faction[row] === (factionIndex(state, from.faction) ?? Side.enemies)
        ? undefined
        : rows.faction[row],
  });
  endStatuses(state, row, ({ kind, source }) => resistsStatus(state, row, kind, source !== rows.id[row]));
  emit(state, 'transformed', { id: rows.id[row], from: from.id, type: next.id, hp: hpOf(state, row), maxHp });
  greet(state, row);
}
